package dev.colonnade.ml;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.colonnade.internal.ml.step.Options;
import java.util.Arrays;

/// One step of a [FeatureSpec], with its options. It is immutable: setting an option gives another step.
///
/// Defaults are scikit-learn's, except that an unseen category is not an error. Options are checked when the spec is
/// built.
public sealed class Step {
    private final ObjectNode json;

    Step(ObjectNode json) {
        this.json = json;
    }

    static ObjectNode op(String name) {
        return JsonNodeFactory.instance.objectNode().put("op", name);
    }

    /// A copy of the step as a spec has it.
    final ObjectNode json() {
        return json.deepCopy();
    }

    final ObjectNode with(String key, Enum<?> choice) {
        return json().put(key, Options.name(choice));
    }

    final ObjectNode with(String key, double... numbers) {
        ObjectNode copy = json();
        Arrays.stream(numbers).forEach(copy.putArray(key)::add);
        return copy;
    }

    /// The step as JSON.
    @Override
    public final String toString() {
        return json.toString();
    }

    /// What [#impute] puts in place of missing values.
    public enum Strategy {
        MEAN,
        MEDIAN,
        /// Of several equally frequent values, the least.
        MOST_FREQUENT,
        /// The [Impute#fillValue(double)], which is 0 or `missing_value` unless it is set.
        CONSTANT
    }

    /// The order of a column's categories.
    public enum Order {
        VALUE,
        /// The most frequent first, and ties by value.
        FREQUENCY
    }

    /// What becomes of a category that the training data did not have.
    public enum Unknown {
        /// It is encoded as none of the known ones.
        IGNORE,
        ERROR,
        /// For [#oneHot] only: it joins the infrequent categories, if there are any.
        INFREQUENT
    }

    /// Which of its columns [#oneHot] leaves out.
    public enum Drop {
        NONE,
        FIRST,
        LAST,
        /// The first, if there are two.
        IF_BINARY
    }

    /// How [#normalize] measures a row.
    public enum Norm {
        L1,
        L2,
        MAX
    }

    /// Replaces nulls and NaNs.
    public static Impute impute(Strategy strategy) {
        return new Impute(op("impute").put("strategy", Options.name(strategy)));
    }

    /// Subtracts the mean and divides by the standard deviation.
    public static StandardScale standardScale() {
        return new StandardScale(op("standard_scale"));
    }

    /// Maps the range of the training data onto 0 to 1.
    public static MinMaxScale minMaxScale() {
        return new MinMaxScale(op("min_max_scale"));
    }

    /// Divides by the greatest absolute value.
    public static Step maxAbsScale() {
        return new Step(op("max_abs_scale"));
    }

    /// Subtracts the median and divides by the distance between the quartiles.
    public static RobustScale robustScale() {
        return new RobustScale(op("robust_scale"));
    }

    /// Limits values to a range, one end of which may be infinite.
    public static Step clip(double min, double max) {
        ObjectNode json = op("clip");
        if (min != Double.NEGATIVE_INFINITY) {
            json.put("min", min);
        }
        return new Step(max == Double.POSITIVE_INFINITY ? json : json.put("max", max));
    }

    /// The natural logarithm of 1 + x.
    public static Step log1p() {
        return new Step(op("log1p"));
    }

    /// 1 for a value above the threshold, and 0 for any other.
    public static Step binarize(double threshold) {
        return new Step(op("binarize").put("threshold", threshold));
    }

    /// Replaces the columns by their principal components, `pca0`, `pca1` and so on.
    public static Pca pca() {
        return new Pca(op("pca"));
    }

    /// Bins between given edges, counting the outer two. Values beyond those go to the first and the last bin.
    public static Bins bins(double... edges) {
        return new Bins(new Step(op("bins")).with("edges", edges));
    }

    /// Bins of equal width.
    public static Bins uniformBins(int count) {
        return new Bins(op("bins").put("strategy", "uniform").put("n_bins", count));
    }

    /// Bins with equally many rows. There are fewer if quantiles repeat.
    public static Bins quantileBins(int count) {
        return new Bins(op("bins").put("strategy", "quantile").put("n_bins", count));
    }

    /// Maps a value to its place among those of the training data, from 0 to 1.
    public static QuantileTransform quantileTransform() {
        return new QuantileTransform(op("quantile_transform"));
    }

    /// Raises values to the power that makes them most nearly normal, and standardizes them.
    public static PowerTransform powerTransform() {
        return new PowerTransform(op("power_transform"));
    }

    /// Scales each row of the group's columns to a length of 1.
    public static Step normalize(Norm norm) {
        return new Step(op("normalize").put("norm", Options.name(norm)));
    }

    /// Every product of up to `degree` of the group's columns.
    public static Polynomial polynomial(int degree) {
        return new Polynomial(op("polynomial").put("degree", degree));
    }

    /// Drops the columns whose variance is not above the threshold.
    public static Step varianceThreshold(double threshold) {
        return new Step(op("variance_threshold").put("threshold", threshold));
    }

    /// Numbers the categories from 0.
    public static Ordinal ordinal() {
        return new Ordinal(op("ordinal"));
    }

    /// A column of 0 and 1 for each category.
    public static OneHot oneHot() {
        return new OneHot(op("one_hot"));
    }

    /// Each category's share of the training data's rows.
    public static Frequency frequency() {
        return new Frequency(op("frequency"));
    }

    /// Each category's smoothed mean of a target column. See [FeatureModel#fitAndApply].
    public static TargetEncode targetEncode(String target) {
        return new TargetEncode(op("target_encode").put("target", target));
    }

    /// Hashes all the group's columns into `features` columns, by MurmurHash3.
    public static Hash hash(int features) {
        return new Hash(op("hash").put("n_features", features));
    }

    /// The options of [Step#impute].
    public static final class Impute extends Step {
        private Impute(ObjectNode json) {
            super(json);
        }

        /// The constant, for columns of numbers.
        public Impute fillValue(double value) {
            return new Impute(json().put("fill_value", value));
        }

        /// The constant, for columns of numbers or of integer categories.
        public Impute fillValue(long value) {
            return new Impute(json().put("fill_value", value));
        }

        /// The constant, for columns of text.
        public Impute fillValue(String value) {
            return new Impute(json().put("fill_value", value));
        }

        /// Adds a feature that says where values were missing, for each column that had some in the training data.
        public Impute addIndicator(boolean add) {
            return new Impute(json().put("add_indicator", add));
        }
    }

    /// The options of [Step#standardScale].
    public static final class StandardScale extends Step {
        private StandardScale(ObjectNode json) {
            super(json);
        }

        /// Whether to subtract the mean.
        public StandardScale withMean(boolean centers) {
            return new StandardScale(json().put("with_mean", centers));
        }

        /// Whether to divide by the deviation.
        public StandardScale withStd(boolean scales) {
            return new StandardScale(json().put("with_std", scales));
        }

        /// 0 for the population's deviation, or 1 for the sample's.
        public StandardScale ddof(int lost) {
            return new StandardScale(json().put("ddof", lost));
        }
    }

    /// The options of [Step#minMaxScale].
    public static final class MinMaxScale extends Step {
        private MinMaxScale(ObjectNode json) {
            super(json);
        }

        /// The range to map onto.
        public MinMaxScale featureRange(double low, double high) {
            return new MinMaxScale(with("feature_range", low, high));
        }

        /// Whether to keep later values inside that range.
        public MinMaxScale clip(boolean clips) {
            return new MinMaxScale(json().put("clip", clips));
        }
    }

    /// The options of [Step#robustScale].
    public static final class RobustScale extends Step {
        private RobustScale(ObjectNode json) {
            super(json);
        }

        /// Whether to subtract the median.
        public RobustScale withCentering(boolean centers) {
            return new RobustScale(json().put("with_centering", centers));
        }

        /// Whether to divide.
        public RobustScale withScaling(boolean scales) {
            return new RobustScale(json().put("with_scaling", scales));
        }

        /// The percentiles to divide by the distance between, in place of 25 and 75.
        public RobustScale quantileRange(double low, double high) {
            return new RobustScale(with("quantile_range", low, high));
        }
    }

    /// The options of [Step#pca].
    public static final class Pca extends Step {
        private Pca(ObjectNode json) {
            super(json);
        }

        /// How many components to keep, in place of all.
        public Pca components(int count) {
            return new Pca(json().put("n_components", count));
        }

        /// Keeps the fewest components that explain more than this share of the variance.
        public Pca components(double share) {
            return new Pca(json().put("n_components", share));
        }

        /// Whether to scale each component to a variance of 1.
        public Pca whiten(boolean scales) {
            return new Pca(json().put("whiten", scales));
        }
    }

    /// The options of [Step#ordinal].
    public static final class Ordinal extends Step {
        private Ordinal(ObjectNode json) {
            super(json);
        }

        /// The order that the codes follow.
        public Ordinal order(Order order) {
            return new Ordinal(with("order", order));
        }

        /// What becomes of an unseen category.
        public Ordinal handleUnknown(Unknown unknown) {
            return new Ordinal(with("handle_unknown", unknown));
        }

        /// The code of an unseen category, in place of -1.
        public Ordinal unknownValue(double code) {
            return new Ordinal(json().put("unknown_value", code));
        }

        /// The code of a missing value, in place of NaN.
        public Ordinal encodedMissingValue(double code) {
            return new Ordinal(json().put("encoded_missing_value", code));
        }
    }

    /// The options of [Step#oneHot].
    public static final class OneHot extends Step {
        private OneHot(ObjectNode json) {
            super(json);
        }

        /// The order of the columns.
        public OneHot order(Order order) {
            return new OneHot(with("order", order));
        }

        /// Categories with fewer rows than this share one column.
        public OneHot minFrequency(long rows) {
            return new OneHot(json().put("min_frequency", rows));
        }

        /// Categories with a smaller share of the rows than this share one column.
        public OneHot minFrequency(double share) {
            return new OneHot(json().put("min_frequency", share));
        }

        /// The most columns for one input, counting the one that the infrequent categories share.
        public OneHot maxCategories(int columns) {
            return new OneHot(json().put("max_categories", columns));
        }

        /// The column to leave out.
        public OneHot drop(Drop drop) {
            return new OneHot(with("drop", drop));
        }

        /// What becomes of an unseen category.
        public OneHot handleUnknown(Unknown unknown) {
            return new OneHot(with("handle_unknown", unknown));
        }
    }

    /// The options of [Step#bins].
    public static final class Bins extends Step {
        private Bins(ObjectNode json) {
            super(json);
        }

        /// One column with the bin's number, in place of a column of 0 and 1 for each bin.
        public Bins asOrdinal() {
            return new Bins(json().put("encode", "ordinal"));
        }
    }

    /// The options of [Step#quantileTransform].
    public static final class QuantileTransform extends Step {
        private QuantileTransform(ObjectNode json) {
            super(json);
        }

        /// How many quantiles to keep, in place of 1,000.
        public QuantileTransform quantiles(int count) {
            return new QuantileTransform(json().put("n_quantiles", count));
        }

        /// Maps on to the normal distribution.
        public QuantileTransform toNormal() {
            return new QuantileTransform(json().put("output_distribution", "normal"));
        }
    }

    /// The options of [Step#powerTransform].
    public static final class PowerTransform extends Step {
        private PowerTransform(ObjectNode json) {
            super(json);
        }

        /// Box and Cox's method, for positive values, in place of Yeo and Johnson's.
        public PowerTransform boxCox() {
            return new PowerTransform(json().put("method", "box_cox"));
        }

        /// Whether to give the result a mean of 0 and a deviation of 1.
        public PowerTransform standardize(boolean standardizes) {
            return new PowerTransform(json().put("standardize", standardizes));
        }
    }

    /// The options of [Step#polynomial].
    public static final class Polynomial extends Step {
        private Polynomial(ObjectNode json) {
            super(json);
        }

        /// Whether to leave out the products that have a column twice.
        public Polynomial interactionOnly(boolean only) {
            return new Polynomial(json().put("interaction_only", only));
        }

        /// Whether to begin with a column of ones.
        public Polynomial includeBias(boolean includes) {
            return new Polynomial(json().put("include_bias", includes));
        }
    }

    /// The options of [Step#frequency].
    public static final class Frequency extends Step {
        private Frequency(ObjectNode json) {
            super(json);
        }

        /// Whether to give shares rather than counts.
        public Frequency normalize(boolean shares) {
            return new Frequency(json().put("normalize", shares));
        }

        /// What becomes of an unseen category.
        public Frequency handleUnknown(Unknown unknown) {
            return new Frequency(with("handle_unknown", unknown));
        }
    }

    /// The options of [Step#targetEncode].
    public static final class TargetEncode extends Step {
        private TargetEncode(ObjectNode json) {
            super(json);
        }

        /// For a target of text, the text that counts as 1.
        public TargetEncode positive(String text) {
            return new TargetEncode(json().put("positive", text));
        }

        /// As how many rows the overall mean counts in each category's, in place of an estimate.
        public TargetEncode smooth(double rows) {
            return new TargetEncode(json().put("smooth", rows));
        }

        /// How many folds the training data is cross-fitted in, in place of 5.
        public TargetEncode cv(int folds) {
            return new TargetEncode(json().put("cv", folds));
        }

        /// Whether folds are drawn at random, rather than being consecutive rows.
        public TargetEncode shuffle(boolean shuffles) {
            return new TargetEncode(json().put("shuffle", shuffles));
        }

        /// Chooses the random folds.
        public TargetEncode seed(int seed) {
            return new TargetEncode(json().put("seed", seed));
        }

        /// What becomes of an unseen category.
        public TargetEncode handleUnknown(Unknown unknown) {
            return new TargetEncode(with("handle_unknown", unknown));
        }
    }

    /// The options of [Step#hash].
    public static final class Hash extends Step {
        private Hash(ObjectNode json) {
            super(json);
        }

        /// Whether a value takes its hash's sign, so that collisions tend to cancel.
        public Hash alternateSign(boolean alternates) {
            return new Hash(json().put("alternate_sign", alternates));
        }

        /// The hash's seed, in place of 0.
        public Hash seed(int seed) {
            return new Hash(json().put("seed", seed));
        }

        /// Places a negative hash by `Math.floorMod`, as MLlib does, rather than by its absolute value.
        public Hash floorModulo() {
            return new Hash(json().put("modulo", "floor"));
        }
    }
}
