package dev.colonnade.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/// Reads the flags that count something.
final class Counts {
    private Counts() {}

    private static int atLeast(int least, String text) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
            throw new TypeConversionException("'" + text + "' is not a whole number from " + least + " to 999999999");
        }
        return Integer.parseInt(text);
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return atLeast(1, text);
        }
    }

    static final class ZeroOrMore implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return atLeast(0, text);
        }
    }
}
