package dev.cruller.frontend.types;

/** A scalar or a vector. Each exists once. */
public sealed interface NumericType extends CType permits ScalarType, VectorType {
    /** The type of each component; a scalar is its own. */
    ScalarType component();

    /** The number of components; 1 for a scalar. */
    int width();
}
