package dev.cruller.backend.check;

import dev.cruller.backend.launch.Argument;
import dev.cruller.findings.FindingText;
import dev.cruller.ir.KernelParameter;
import java.util.StringJoiner;

/** The coordinates of an image argument. A position is x, y, and then z or the layer, as the library has it. */
record ImageGeometry(KernelParameter.Kind kind, Argument.Image image) {
    boolean isArray() {
        return kind == KernelParameter.Kind.IMAGE_1D_ARRAY
                || kind == KernelParameter.Kind.IMAGE_2D_ARRAY
                || kind == KernelParameter.Kind.IMAGE_2D_ARRAY_DEPTH;
    }

    /** The dimensions of one layer. */
    int dimensions() {
        return switch (kind) {
            case IMAGE_1D, IMAGE_1D_ARRAY, IMAGE_1D_BUFFER -> 1;
            case IMAGE_3D -> 3;
            default -> 2;
        };
    }

    long extent(int axis) {
        return axis == 0 ? image.width() : axis == 1 ? image.height() : isArray() ? image.layers() : image.depth();
    }

    /** Such as "10 by 10 pixels". */
    String size() {
        StringJoiner size = new StringJoiner(" by ", "", " pixels");
        for (int axis = 0; axis < dimensions(); axis++) {
            size.add(Long.toString(extent(axis)));
        }
        return (isArray() ? FindingText.counted(image.layers(), "layer") + " of " : "") + size;
    }

    /** Such as "(7, 0)", or "(7, 0) in layer 2". */
    String position(Object... axes) {
        StringJoiner position = new StringJoiner(", ", "(", ")");
        for (int axis = 0; axis < dimensions(); axis++) {
            position.add(axes[axis].toString());
        }
        return position + (isArray() ? " in layer " + axes[2] : "");
    }

    String pixelAt(long offset) {
        long z = extent(2) > 1 ? offset / image.slicePitch() : 0;
        long inSlice = offset - z * image.slicePitch();
        long y = extent(1) > 1 ? inSlice / image.rowPitch() : 0;
        return "pixel " + position((inSlice - y * image.rowPitch()) / ChannelFormats.texelSize(image), y, z);
    }
}
