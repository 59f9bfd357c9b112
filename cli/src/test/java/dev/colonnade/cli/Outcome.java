package dev.colonnade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/// What a command printed, and its exit status.
record Outcome(int status, String out, String err) {
    /// Runs a command in this JVM.
    static Outcome of(Object... arguments) {
        return on(Streams.Kind.PIPE, arguments);
    }

    /// Like [#of], with standard output of some kind.
    static Outcome on(Streams.Kind kind, Object... arguments) {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ClassLoader realLoader = Thread.currentThread().getContextClassLoader();
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        try {
            System.setOut(new PrintStream(out, true, UTF_8));
            System.setErr(new PrintStream(err, true, UTF_8));
            int status = Main.execute(
                    new Streams(out, kind, false),
                    Stream.of(arguments).map(Object::toString).toArray(String[]::new));
            return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
            Thread.currentThread().setContextClassLoader(realLoader);
        }
    }

    /// Standard output, once the command is known to have succeeded in silence.
    String success() {
        assertThat(err).isEmpty();
        assertThat(status).isZero();
        return out;
    }

    /// Standard error, once the command is known to have failed without other output.
    String failure() {
        assertThat(out).isEmpty();
        assertThat(status).isEqualTo(1);
        return err;
    }
}
