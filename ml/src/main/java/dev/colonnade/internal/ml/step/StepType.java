package dev.colonnade.internal.ml.step;

import java.util.function.Function;

/// Every step. Its `op` is its name in lower case.
@SuppressWarnings("ImmutableEnumChecker") // The functions are stateless.
public enum StepType {
    IMPUTE(Impute::of, Impute.Fills.class),
    STANDARD_SCALE(Scale::standard, Scale.class),
    MIN_MAX_SCALE(MinMaxScale::of, MinMaxScale.Range.class),
    MAX_ABS_SCALE(_ -> Scale.maxAbs(), Scale.class),
    ROBUST_SCALE(Scale::robust, Scale.class),
    CLIP(Clip::of, Clip.class),
    LOG1P(_ -> new Log1p(), Log1p.class),
    BINARIZE(Binarize::of, Binarize.class),
    PCA(Pca::of, Pca.class),
    ORDINAL(Ordinal::of, Ordinal.Codes.class),
    ONE_HOT(OneHot::of, OneHot.Indicators.class);

    private final Function<Options, Estimator> parser;
    private final Class<?> fitted;

    StepType(Function<Options, Estimator> parser, Class<?> fitted) {
        this.parser = parser;
        this.fitted = fitted;
    }

    public Estimator parse(Options options) {
        return parser.apply(options);
    }

    /// The class of its [Transform], or of each [ColumnTransform] in an [EachColumn].
    public Class<?> fitted() {
        return fitted;
    }

    /// Whether it tells values apart, rather than computing with them.
    public boolean takesCategories() {
        return compareTo(ORDINAL) >= 0;
    }
}
