package dev.colonnade.internal.ml.step;

import java.util.EnumSet;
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
    BINS(Bins::of, Bins.class),
    QUANTILE_TRANSFORM(QuantileTransform::of, QuantileTransform.class),
    POWER_TRANSFORM(PowerTransform::of, PowerTransform.class),
    NORMALIZE(Normalize::of, Normalize.class),
    POLYNOMIAL(Polynomial::of, Polynomial.class),
    VARIANCE_THRESHOLD(VarianceThreshold::of, VarianceThreshold.Choice.class),
    ORDINAL(Ordinal::of, Ordinal.Codes.class),
    ONE_HOT(OneHot::of, OneHot.Indicators.class),
    FREQUENCY(Encoding::frequency, Encoding.class),
    TARGET_ENCODE(TargetEncode::of, Encoding.class),
    HASH(Hash::of, Hash.class);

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
        return EnumSet.of(ORDINAL, ONE_HOT, FREQUENCY, TARGET_ENCODE, HASH).contains(this);
    }
}
