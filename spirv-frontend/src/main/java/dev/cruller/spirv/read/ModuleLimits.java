package dev.cruller.spirv.read;

import dev.cruller.ir.build.SourceFile;

/** How much of a module is taken. Each limit is far above what compilers make. */
public final class ModuleLimits {
    public static final int BYTES = SourceFile.MAX_BYTES;

    public static final int INSTRUCTIONS = 8_000_000;

    /** Types inside types, and constants inside constants. */
    public static final int NESTING = 255;

    public static final long TYPE_BYTES = 1L << 40;

    /** The first values of all global and constant variables together. */
    public static final int STATIC_BYTES = 256 << 20;

    /** The scalars in one array or struct that is held as a value, and not through a pointer. */
    public static final int VALUE_SCALARS = 65_536;

    /** The scalars that all instructions and initial values take and give. That bounds a build's time and memory. */
    public static final long TOTAL_SCALARS = 30_000_000;

    private ModuleLimits() {}
}
