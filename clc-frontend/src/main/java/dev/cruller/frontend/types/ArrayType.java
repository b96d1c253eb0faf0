package dev.cruller.frontend.types;

/** An array, which is incomplete if its length is {@link #UNKNOWN}. */
public record ArrayType(CType element, long length) implements CType {
    public static final long UNKNOWN = -1;

    @Override
    public long size() {
        return element.size() * Math.max(length, 0);
    }

    @Override
    public int alignment() {
        return element.alignment();
    }

    @Override
    public boolean isComplete() {
        return length != UNKNOWN;
    }

    @Override
    public boolean isAggregate() {
        return true;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ArrayType that && length == that.length && element.equals(that.element);
    }

    @Override
    public int hashCode() {
        return element.hashCode() * 31 + Long.hashCode(length);
    }

    @Override
    public String toString() {
        StringBuilder lengths = new StringBuilder();
        CType inner = this;
        while (inner instanceof ArrayType array) {
            lengths.append(array.isComplete() ? "[" + array.length + "]" : "[]");
            inner = array.element;
        }
        return inner.toString() + lengths;
    }
}
