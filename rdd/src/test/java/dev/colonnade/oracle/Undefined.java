package dev.colonnade.oracle;

/// Says that a step has no one right answer where it was drawn, so that another is drawn.
final class Undefined extends RuntimeException {
    private Undefined() {
        super(null, null, false, false);
    }

    static void unless(boolean isDefined) {
        if (!isDefined) {
            throw new Undefined();
        }
    }
}
