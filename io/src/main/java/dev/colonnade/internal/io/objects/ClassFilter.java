package dev.colonnade.internal.io.objects;

import java.io.ObjectInputFilter;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Decides which classes one frame may load. The JVM's own filter has the first word, then the user's pattern, then the
/// defaults here. It keeps the reason for a refusal, which a stream does not pass on.
final class ClassFilter implements ObjectInputFilter {
    /// The pattern that trusts the file, where limits would protect nothing.
    private static final String EVERYTHING = "*";

    private static final int MAX_DEPTH = 500;

    /// An array's elements take room in the frame, but a hash table's empty slots do not.
    private static final int ELEMENTS_PER_BYTE = 4;

    private static final int SPARE_ELEMENTS = 1 << 20;

    /// Each stands also for the classes nested in it.
    private static final Map<String, Set<String>> JDK_CLASSES = Map.of(
            "java.lang",
            names("Object String Boolean Character Number Byte Short Integer Long Float Double Enum Record"),
            "java.util",
            names("""
                    UUID Optional OptionalInt OptionalLong OptionalDouble BitSet
                    ArrayList LinkedList ArrayDeque PriorityQueue Vector Stack
                    HashSet LinkedHashSet TreeSet EnumSet RegularEnumSet JumboEnumSet
                    HashMap LinkedHashMap TreeMap EnumMap IdentityHashMap Hashtable AbstractMap
                    Arrays Collections ImmutableCollections CollSer"""));

    private static final Set<String> JDK_PACKAGES = Set.of("java.time", "java.math");

    private final @Nullable ObjectInputFilter pattern;
    private final boolean isLimited;
    private final long longestArray;
    private @Nullable String refusal;

    /// @throws IllegalArgumentException if `allowedClasses` is not a pattern
    ClassFilter(String allowedClasses, int frameBytes) {
        pattern = Config.createFilter(allowedClasses);
        isLimited = !allowedClasses.equals(EVERYTHING);
        longestArray = (long) ELEMENTS_PER_BYTE * frameBytes + SPARE_ELEMENTS;
    }

    private static Set<String> names(String text) {
        return Set.of(text.split("\\s"));
    }

    /// Loads a class that a shape names. It is not initialized unless it is allowed and then used.
    Class<?> load(String name) {
        try {
            Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            checkInput(new Named(type, -1, 1, 0, 0));
            throwIfRefused();
            return type;
        } catch (ClassNotFoundException | LinkageError e) {
            throw FrameException.misfit("there is no class " + name, e);
        }
    }

    private record Named(Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
            implements FilterInfo {}

    void throwIfRefused() {
        if (refusal != null) {
            throw new FrameException(refusal, null);
        }
    }

    @Override
    public Status checkInput(FilterInfo info) {
        if (refusal == null) {
            refusal = whyRefused(info);
        }
        return refusal == null ? Status.ALLOWED : Status.REJECTED;
    }

    private @Nullable String whyRefused(FilterInfo info) {
        Class<?> type = info.serialClass();
        while (type != null && type.isArray()) {
            type = type.getComponentType();
        }
        String holds = "holds " + (type == null ? "objects" : "a " + type.getName());
        if (verdict(Config.getSerialFilter(), info) == Status.REJECTED) {
            return holds + ", which this JVM's deserialization filter rejects. See its jdk.serialFilter setting.";
        }
        if (isLimited && (info.depth() > MAX_DEPTH || info.arrayLength() > longestArray)) {
            return (info.depth() > MAX_DEPTH
                            ? "holds objects nested more than " + MAX_DEPTH + " deep"
                            : "claims an array of " + info.arrayLength() + " elements, more than it has room for")
                    + ". If you trust the file, read it with objectFile(path, \"*\").";
        }
        return switch (verdict(pattern, info)) {
            case ALLOWED -> null;
            case REJECTED -> holds + ", which the pattern given to objectFile rejects.";
            case UNDECIDED ->
                type == null || isAllowedByDefault(type) || (info.serialClass().isArray() && type.isInterface())
                        ? null
                        : holds + ", which is not read by default. If you trust the file, pass the class in"
                                + " objectFile(path, allowedClasses), as in \"" + type.getName() + "\".";
        };
    }

    private static Status verdict(@Nullable ObjectInputFilter filter, FilterInfo info) {
        return filter == null ? Status.UNDECIDED : Objects.requireNonNullElse(filter.checkInput(info), Status.REJECTED);
    }

    private static boolean isAllowedByDefault(Class<?> type) {
        if (type.isPrimitive() || Enum.class.isAssignableFrom(type)) {
            return true;
        }
        String packageName = type.getPackageName();
        if (type.isRecord()) {
            // The records inside the JDK and the engine are nobody's data, and some hold addresses.
            return !isInJdk(type) && !packageName.startsWith("dev.colonnade.internal");
        }
        String outermost =
                type.getName().substring(type.getName().lastIndexOf('.') + 1).split("\\$", 2)[0];
        return JDK_PACKAGES.contains(packageName)
                || JDK_CLASSES.getOrDefault(packageName, Set.of()).contains(outermost);
    }

    private static boolean isInJdk(Class<?> type) {
        String module = Objects.requireNonNullElse(type.getModule().getName(), "");
        return module.startsWith("java.") || module.startsWith("jdk.");
    }
}
