package dev.cruller.runtime;

/** A {@code cl_image_format}. */
public record ImageFormat(int order, int type) {
    public int elementSize() {
        throw new UnsupportedOperationException();
    }

}
