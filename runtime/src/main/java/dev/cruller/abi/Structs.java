package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.runtime.ImageFormat;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.api.ImageDescription;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The C structs of the API, as they lie on a 64-bit system. */
final class Structs {
    static final int FORMAT_ORDER = 0;
    static final int FORMAT_TYPE = 4;
    static final int FORMAT_BYTES = 8;

    static final int IMAGE_TYPE = 0;
    static final int IMAGE_WIDTH = 8;
    static final int IMAGE_HEIGHT = 16;
    static final int IMAGE_DEPTH = 24;
    static final int IMAGE_ARRAY_SIZE = 32;
    static final int IMAGE_ROW_PITCH = 40;
    static final int IMAGE_SLICE_PITCH = 48;
    static final int IMAGE_MIP_LEVELS = 56;
    static final int IMAGE_SAMPLES = 60;
    static final int IMAGE_PARENT = 64;

    static final int REGION_ORIGIN = 0;
    static final int REGION_SIZE = 8;

    static final int NAME_VERSION_VERSION = 0;
    static final int NAME_VERSION_NAME = 4;
    static final int NAME_VERSION_BYTES = 68;

    private Structs() {}

    static ImageFormat imageFormat(long address) {
        return new ImageFormat(HostMemory.readInt(address + FORMAT_ORDER), HostMemory.readInt(address + FORMAT_TYPE));
    }

    static void writeImageFormat(long list, int index, ImageFormat format) {
        long address = list + (long) index * FORMAT_BYTES;
        HostMemory.writeInt(address + FORMAT_ORDER, format.order());
        HostMemory.writeInt(address + FORMAT_TYPE, format.type());
    }

    /** Takes a {@code cl_image_desc} argument. */
    static ImageDescription imageDescription(Call call) {
        long address = call.pointer(CL_INVALID_IMAGE_DESCRIPTOR);
        long parent = HostMemory.readLong(address + IMAGE_PARENT);
        return new ImageDescription(
                HostMemory.readInt(address + IMAGE_TYPE),
                HostMemory.readLong(address + IMAGE_WIDTH),
                HostMemory.readLong(address + IMAGE_HEIGHT),
                HostMemory.readLong(address + IMAGE_DEPTH),
                HostMemory.readLong(address + IMAGE_ARRAY_SIZE),
                HostMemory.readLong(address + IMAGE_ROW_PITCH),
                HostMemory.readLong(address + IMAGE_SLICE_PITCH),
                HostMemory.readInt(address + IMAGE_MIP_LEVELS),
                HostMemory.readInt(address + IMAGE_SAMPLES),
                parent == 0 ? null : call.resolve(HandleType.MEMORY.failingWith(CL_INVALID_IMAGE_DESCRIPTOR), parent));
    }

    /** An array of {@code cl_name_version}. A name that is too long is cut, and keeps its closing zero. */
    static MemorySegment nameVersions(List<Info.NameVersion> values) {
        MemorySegment bytes = MemorySegment.ofArray(new byte[values.size() * NAME_VERSION_BYTES]);
        long offset = 0;
        for (Info.NameVersion value : values) {
            byte[] name = value.name().getBytes(UTF_8);
            int length = Math.min(name.length, NAME_VERSION_BYTES - NAME_VERSION_NAME - 1);
            bytes.set(JAVA_INT_UNALIGNED, offset + NAME_VERSION_VERSION, value.version());
            MemorySegment.copy(name, 0, bytes, JAVA_BYTE, offset + NAME_VERSION_NAME, length);
            offset += NAME_VERSION_BYTES;
        }
        return bytes;
    }
}
