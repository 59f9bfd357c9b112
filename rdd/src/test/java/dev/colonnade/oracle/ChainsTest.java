package dev.colonnade.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.Contexts;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/// Random chains of operators give what plain collections give, and so does Spark.
///
/// `-Dcolonnade.chains=5000` makes a long run, and `-Dcolonnade.seed=N` starts with the chain of that seed.
class ChainsTest {
    private static final int FIRST_SEED = Integer.getInteger("colonnade.seed", 0);
    private static final int MOST_SEARCHED = 2000;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    @Test
    void agreeWithCollections() {
        check(Integer.getInteger("colonnade.chains", 300), false);
    }

    @Test
    void agreeWithCollectionsAndSpark() {
        check(Integer.getInteger("colonnade.chains", 30), true);
    }

    @Test
    void agreeWhereJoinsFilterKeysOrStayInPlace() {
        List<String> plans = IntStream.range(0, Integer.getInteger("colonnade.chains", 100))
                .mapToObj(index -> check(Chain.ofLargeJoin(FIRST_SEED + index), false))
                .toList();
        assertThat(plans)
                .anyMatch(plan -> plan.contains("skip unmatched keys"))
                .anyMatch(plan -> plan.contains("broadcast"));
    }

    /// Checks `count` chains, and then as many of the following ones as it takes to have met every operator, and a
    /// wholly compiled chain on each backend.
    private void check(int count, boolean withSpark) {
        Set<String> unmet = Chain.of(0, withSpark).possibleNames().collect(Collectors.toCollection(TreeSet::new));
        for (int index = 0; index < count || (!unmet.isEmpty() && index < MOST_SEARCHED); index++) {
            Chain<?, ?> chain = Chain.of(FIRST_SEED + index, withSpark);
            boolean isNovel = unmet.removeAll(chain.names().collect(Collectors.toSet()));
            if (index < count || isNovel) {
                check(chain, withSpark);
            }
        }
        assertThat(unmet).as("what no chain had").isEmpty();
    }

    private String check(Chain<?, ?> chain, boolean withSpark) {
        try (Colonnade context = contexts.open(chain.route.backend)) {
            if (withSpark) {
                chain.checkSpark();
            }
            return chain.checkOurs(context);
        } catch (Exception | AssertionError failure) {
            throw new AssertionError("The chain failed: " + chain, failure);
        }
    }
}
