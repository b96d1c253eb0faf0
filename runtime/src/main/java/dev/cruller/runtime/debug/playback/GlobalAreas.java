package dev.cruller.runtime.debug.playback;

import static dev.cruller.runtime.Cl.CL_FLOAT;
import static dev.cruller.runtime.Cl.CL_HALF_FLOAT;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT16;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT8;
import static dev.cruller.runtime.Cl.CL_SNORM_INT16;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;

import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.MemoryAreas;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives names and types to the global memory of a launch. */
public final class GlobalAreas {
    private GlobalAreas() {}

    /** The arguments come first, so an address gets a parameter's name if it can. */
    static List<MemoryArea> of(RestoredLaunch restored) {
        List<MemoryArea> areas = new ArrayList<>();
        for (int i = 0; i < restored.command().arguments().size(); i++) {
            if (ofArgument(restored, i) instanceof MemoryArea area) {
                areas.add(area);
            }
        }
        for (Variable variable : restored.variables()) {
            areas.add(
                    variable.layout() instanceof DataLayout layout
                            ? area(variable.name(), variable.space(), restored.memoryOf(variable), layout, -1)
                            : area(
                                    variable.name(),
                                    variable.space(),
                                    restored.memoryOf(variable),
                                    DataLayout.Scalar.UCHAR,
                                    0));
        }
        for (MemorySegment bytes : restored.allocations()) {
            areas.add(area(
                    "((global uchar*)0x" + Long.toHexString(bytes.address()) + ")",
                    Space.GLOBAL,
                    bytes,
                    DataLayout.Scalar.UCHAR,
                    0));
        }
        return areas;
    }

    /** Null unless it is a buffer, an image or a pipe. */
    public static @Nullable MemoryArea ofArgument(RestoredLaunch restored, int index) {
        KernelParameter parameter =
                restored.command().variant().signature().parameters().get(index);
        return switch (restored.command().arguments().get(index).argument()) {
            case Argument.Memory(MemorySegment bytes, long offset)
            when bytes.byteSize() > 0 ->
                area(
                        parameter.kind() == KernelParameter.Kind.PIPE ? "" : parameter.name(),
                        parameter.space(),
                        bytes,
                        MemoryAreas.elementOf(parameter),
                        offset);
            case Argument.Image image ->
                area(parameter.name(), Space.GLOBAL, image.texels(), elementOf(image, parameter.kind()), 0);
            default -> null;
        };
    }

    private static MemoryArea area(String name, Space space, MemorySegment bytes, DataLayout layout, long origin) {
        return new MemoryArea(name, space, bytes, bytes.byteSize(), layout, origin, -1);
    }

    /** An image is an array of the texels that it stores, as in {@code image[y][x]}. */
    private static DataLayout elementOf(Argument.Image image, KernelParameter.Kind kind) {
        DataLayout texel = texel(new ClImageFormat(image.channelOrder(), image.channelType()));
        DataLayout row = new DataLayout.Array(texel, image.rowPitch() / texel.size());
        return switch (kind) {
            case IMAGE_1D, IMAGE_1D_BUFFER -> texel;
            case IMAGE_1D_ARRAY -> new DataLayout.Array(texel, image.slicePitch() / texel.size());
            case IMAGE_2D, IMAGE_2D_DEPTH -> row;
            default -> new DataLayout.Array(row, image.slicePitch() / image.rowPitch());
        };
    }

    private static DataLayout texel(ClImageFormat format) {
        DataLayout.Scalar channel =
                switch (format.type()) {
                    case CL_FLOAT -> DataLayout.Scalar.FLOAT;
                    case CL_HALF_FLOAT -> DataLayout.Scalar.HALF;
                    case CL_SIGNED_INT8, CL_SNORM_INT8 -> DataLayout.Scalar.CHAR;
                    case CL_SIGNED_INT16, CL_SNORM_INT16 -> DataLayout.Scalar.SHORT;
                    case CL_SIGNED_INT32 -> DataLayout.Scalar.INT;
                    default ->
                        format.channelSize() == 1
                                ? DataLayout.Scalar.UCHAR
                                : format.channelSize() == 2 ? DataLayout.Scalar.USHORT : DataLayout.Scalar.UINT;
                };
        int count = format.elementSize() / format.channelSize();
        return count == 1
                ? channel
                : count == 3 ? new DataLayout.Array(channel, count) : new DataLayout.Vector(channel, count);
    }
}
