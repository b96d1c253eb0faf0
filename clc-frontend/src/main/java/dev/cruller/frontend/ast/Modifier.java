package dev.cruller.frontend.ast;

/** A storage class or a function specifier. */
public enum Modifier {
    TYPEDEF,
    EXTERN,
    STATIC,
    AUTO,
    REGISTER,
    INLINE,
    KERNEL,
    NORETURN
}
