package dev.cruller.conformance.random;

/**
 * Something that gives a value, and may take one.
 *
 * @param pattern its text, for {@link Expressions#fill}
 * @param space its address space if a pointer may lead to it, or else empty
 */
record Place(Type type, String pattern, Use use, String space) {
    enum Use {
        /** Read only, and the same throughout a work-group if its operands are. */
        SAME,
        /** The same throughout a work-group, so written only where all work-items come together. */
        UNIFORM,
        /** Read only. */
        FIXED,
        /** Written at any time. */
        PRIVATE,
        /** Written at any time, and read as another type too. */
        PUNNED,
        /** Written by one work-item, and only while the others do not read it. */
        SHARED
    }

    Place(Type type, String pattern, Use use) {
        this(type, pattern, use, "");
    }

    boolean isUniform() {
        return use == Use.SAME || use == Use.UNIFORM;
    }
}
