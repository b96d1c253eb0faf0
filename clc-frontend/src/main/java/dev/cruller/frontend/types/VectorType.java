package dev.cruller.frontend.types;

import java.util.List;

/** A vector of 2, 3, 4, 8 or 16 components. Three take the room of four. */
public final class VectorType implements NumericType {
    public static final List<Integer> WIDTHS = List.of(2, 3, 4, 8, 16);

    private static final VectorType[][] ALL = createAll();

    private final ScalarType component;
    private final int width;

    private VectorType(ScalarType component, int width) {
        this.component = component;
        this.width = width;
    }

    private static VectorType[][] createAll() {
        ScalarType[] components = ScalarType.values();
        VectorType[][] all = new VectorType[components.length][WIDTHS.getLast() + 1];
        for (int i = 0; i < components.length; i++) {
            for (int width : WIDTHS) {
                all[i][width] = new VectorType(components[i], width);
            }
        }
        return all;
    }

    public static boolean isWidth(long width) {
        return width == 2 || width == 3 || width == 4 || width == 8 || width == 16;
    }

    @SuppressWarnings("EnumOrdinal") // The table is filled from the same enum.
    public static VectorType of(ScalarType component, int width) {
        if (!isWidth(width)) {
            throw new IllegalArgumentException("no vector has " + width + " components");
        }
        return ALL[component.ordinal()][width];
    }

    @Override
    public ScalarType component() {
        return component;
    }

    @Override
    public int width() {
        return width;
    }

    /** The number of components that it has room for. */
    public int paddedWidth() {
        return width == 3 ? 4 : width;
    }

    @Override
    public long size() {
        return component.size() * paddedWidth();
    }

    @Override
    public String toString() {
        return component.toString() + width;
    }
}
