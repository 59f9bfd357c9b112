package dev.colonnade.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/// The tests' Spark, on loopback only. A JVM can have just one, so asking for the other kind stops it.
public final class Sparks {
    private static final String LOCAL = "local[2]";
    private static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";

    private static JavaSparkContext current;

    private Sparks() {}

    /// Two threads in this JVM.
    public static synchronized JavaSparkContext local() {
        return isRunning(LOCAL) ? current : start(conf(LOCAL));
    }

    /// Two JVMs with one core each. See [OnTwoExecutors].
    public static synchronized JavaSparkContext twoExecutors() {
        if (!isRunning(TWO_EXECUTORS)) {
            makeHome();
            start(conf(TWO_EXECUTORS)
                    .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                    .setExecutorEnv("JAVA_HOME", System.getProperty("java.home"))
                    .set(
                            "spark.executor.extraJavaOptions",
                            "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 --add-modules=jdk.incubator.vector")
                    .set("spark.shuffle.io.maxRetries", "0"));
        }
        await(() -> executors().size() == 2
                && current.sc().getExecutorMemoryStatus().size() == 3);
        return current;
    }

    /// The ids of those that are alive.
    static List<String> executors() {
        return scala.jdk.javaapi.CollectionConverters.asJava(current.sc().getExecutorIds());
    }

    static void await(BooleanSupplier condition) {
        for (int tries = 0; tries < 6_000 && !condition.getAsBoolean(); tries++) {
            LockSupport.parkNanos(20_000_000);
        }
        assertThat(condition.getAsBoolean()).as("what the test waits for").isTrue();
    }

    private static boolean isRunning(String master) {
        return current != null && !current.sc().isStopped() && current.master().equals(master);
    }

    private static SparkConf conf(String master) {
        return new SparkConf()
                .setMaster(master)
                .setAppName("tests")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.master.rest.enabled", "false");
    }

    private static JavaSparkContext start(SparkConf conf) {
        if (current != null) {
            current.stop();
        }
        current = new JavaSparkContext(conf);
        return current;
    }

    /// Spark's launcher wants a folder that looks like a release. The jars come from the class path.
    private static void makeHome() {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        try {
            Files.createDirectories(home.resolve("jars"));
            Files.writeString(home.resolve("RELEASE"), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
