package dev.cruller.conformance.random;

import java.util.List;

/** A scalar or vector type of OpenCL C. */
record Type(String element, int width) {
    private static final List<String> SIGNED = List.of("char", "short", "int", "long");

    static final List<String> INTEGERS = List.of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong");
    static final Type INT = new Type("int", 1);
    static final Type UINT = new Type("uint", 1);
    static final Type ULONG = new Type("ulong", 1);

    static Type named(String name) {
        String element = name.replaceAll("\\d", "");
        return new Type(element, name.equals(element) ? 1 : Integer.parseInt(name.substring(element.length())));
    }

    boolean isFloat() {
        return element.equals("float") || element.equals("double") || isHalf();
    }

    boolean isHalf() {
        return element.equals("half");
    }

    boolean isUnsigned() {
        return element.startsWith("u");
    }

    boolean isVector() {
        return width > 1;
    }

    int elementBytes() {
        return switch (element) {
            case "char", "uchar" -> 1;
            case "short", "ushort", "half" -> 2;
            case "int", "uint", "float" -> 4;
            default -> 8;
        };
    }

    int bytes() {
        return elementBytes() * (width == 3 ? 4 : width);
    }

    Type withWidth(int newWidth) {
        return new Type(element, newWidth);
    }

    Type scalar() {
        return withWidth(1);
    }

    /** The signed integer type of the same size. */
    Type signed() {
        return new Type(SIGNED.get(Integer.numberOfTrailingZeros(elementBytes())), width);
    }

    Type unsigned() {
        return new Type("u" + signed().element, width);
    }

    @Override
    public String toString() {
        return isVector() ? element + width : element;
    }
}
