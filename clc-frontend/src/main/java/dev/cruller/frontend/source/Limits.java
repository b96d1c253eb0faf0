package dev.cruller.frontend.source;

import dev.cruller.ir.build.SourceFile;

/** How much the front end takes. Each is far above what real programs bring, and exceeding one is a located error. */
public final class Limits {
    /** Bytes in the source and in all its headers, each counted as often as it is read. */
    public static final int SOURCE_BYTES = SourceFile.MAX_BYTES;

    /** Tokens after preprocessing. */
    public static final int TOKENS = 3_000_000;

    /** Open brackets of any kind, and macro calls inside the arguments of macro calls. */
    public static final int BRACKET_DEPTH = 1_024;

    /** Depth of the syntax tree, which each term of a sum and each {@code else if} adds to. */
    public static final int TREE_DEPTH = 60_000;

    /** Tokens that macro expansion handles, counting intermediate results. */
    public static final int MACRO_TOKENS = 20_000_000;

    /** Tokens in the result or in one argument of a single macro call. */
    public static final int EXPANSION_TOKENS = 2_000_000;

    /** Headers open at once. */
    public static final int INCLUDE_DEPTH = 200;

    /** {@code #include} directives carried out. */
    public static final int INCLUDES = 100_000;

    private Limits() {}
}
