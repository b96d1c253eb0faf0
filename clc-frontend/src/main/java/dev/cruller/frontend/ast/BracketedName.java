package dev.cruller.frontend.ast;

/**
 * The name of an attribute in double brackets, as in {@code [[gnu::packed]]}. Clang knows each under one scope only,
 * and the attributes of kernels under none.
 *
 * @param scope empty if there is none
 */
public record BracketedName(String scope, String name) {
    public BracketedName {
        scope = scope.equals("_Clang") ? "clang" : Attribute.bareName(scope);
        name = Attribute.bareName(name);
    }

    /** Whether it changes a type or a declaration, as the {@code __attribute__} of its name does. */
    public boolean hasEffect() {
        return switch (toString()) {
            case "gnu::aligned",
                    "gnu::packed",
                    "gnu::mode",
                    "gnu::vector_size",
                    "clang::ext_vector_type",
                    "clang::overloadable",
                    "clang::opencl_global",
                    "clang::opencl_local",
                    "clang::opencl_constant",
                    "clang::opencl_private",
                    "clang::opencl_generic" -> true;
            default -> false;
        };
    }

    /** What {@code __has_c_attribute} gives: a date for a standard attribute, 1 for any other, 0 if it is unknown. */
    public int version() {
        return switch (toString()) {
            case "deprecated" -> 201904;
            case "fallthrough" -> 201910;
            case "nodiscard" -> 202003;
            case "maybe_unused" -> 202106;
            case "noreturn", "_Noreturn" -> 202202;
            case "gnu::always_inline",
                    "gnu::noinline",
                    "gnu::flatten",
                    "gnu::gnu_inline",
                    "gnu::const",
                    "gnu::pure",
                    "gnu::noreturn",
                    "gnu::nothrow",
                    "gnu::unused",
                    "gnu::used",
                    "gnu::deprecated",
                    "gnu::warn_unused_result",
                    "gnu::nonnull",
                    "gnu::may_alias",
                    "gnu::hot",
                    "gnu::cold",
                    "gnu::nodebug",
                    "gnu::visibility",
                    "gnu::format",
                    "gnu::fallthrough",
                    "gnu::weak",
                    "gnu::section",
                    "clang::always_inline",
                    "clang::noinline",
                    "clang::convergent",
                    "clang::noduplicate",
                    "clang::nomerge",
                    "clang::optnone",
                    "clang::annotate",
                    "clang::noescape",
                    "clang::likely",
                    "clang::unlikely",
                    "clang::uninitialized" -> 1;
            default -> hasEffect() ? 1 : 0;
        };
    }

    @Override
    public String toString() {
        return scope.isEmpty() ? name : scope + "::" + name;
    }
}
