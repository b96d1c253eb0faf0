package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.api.ImageDescription;
import dev.cruller.runtime.api.MutableCommands;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClMutableCommand;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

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

    static final int CONFIG_COMMAND = 0;
    static final int CONFIG_NUM_ARGS = 8;
    static final int CONFIG_NUM_SVM_ARGS = 12;
    static final int CONFIG_NUM_EXEC_INFOS = 16;
    static final int CONFIG_WORK_DIM = 20;
    static final int CONFIG_ARGS = 24;
    static final int CONFIG_SVM_ARGS = 32;
    static final int CONFIG_EXEC_INFOS = 40;
    static final int CONFIG_OFFSET = 48;
    static final int CONFIG_GLOBAL = 56;
    static final int CONFIG_LOCAL = 64;

    static final int ASSIGNMENT_KEY = 0;
    static final int ASSIGNMENT_SIZE = 8;
    static final int ASSIGNMENT_VALUE = 16;
    static final int ASSIGNMENT_BYTES = 24;

    private Structs() {}

    static ClImageFormat imageFormat(long address) {
        return new ClImageFormat(HostMemory.readInt(address + FORMAT_ORDER), HostMemory.readInt(address + FORMAT_TYPE));
    }

    static void writeImageFormat(long list, int index, ClImageFormat format) {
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

    /** A {@code cl_mutable_dispatch_config_khr} that lies in the argument last taken. */
    static MutableCommands.Update dispatchConfig(Call call, long address) {
        ClMutableCommand command =
                call.resolve(HandleType.MUTABLE_COMMAND, HostMemory.readLong(address + CONFIG_COMMAND));
        int given = HostMemory.readInt(address + CONFIG_WORK_DIM);
        if (given != 0) {
            MutableCommands.checkDimensions(command, given);
        }
        int dimensions = command.request().dimensions();
        MutableCommands.DispatchConfig config = new MutableCommands.DispatchConfig(
                assignments(address + CONFIG_NUM_ARGS, address + CONFIG_ARGS, "arg_list"),
                assignments(address + CONFIG_NUM_SVM_ARGS, address + CONFIG_SVM_ARGS, "arg_svm_list"),
                assignments(address + CONFIG_NUM_EXEC_INFOS, address + CONFIG_EXEC_INFOS, "exec_info_list"),
                sizes(address + CONFIG_OFFSET, dimensions),
                sizes(address + CONFIG_GLOBAL, dimensions),
                sizes(address + CONFIG_LOCAL, dimensions));
        return MutableCommands.update(command, config, call);
    }

    /** An array of {@code cl_mutable_dispatch_arg_khr}, or of {@code cl_mutable_dispatch_exec_info_khr}, which is alike. */
    private static List<MutableCommands.Assignment> assignments(long countField, long listField, String name) {
        int count = HostMemory.readInt(countField);
        long list = HostMemory.readLong(listField);
        if (count < 0 || count > Call.MAX_COUNT || (count == 0) != (list == 0)) {
            throw new ClException(
                    CL_INVALID_VALUE,
                    name + (list == 0 ? " is NULL" : " is not NULL") + ", but its count is "
                            + Integer.toUnsignedString(count));
        }
        return LongStream.range(0, count)
                .map(i -> list + i * ASSIGNMENT_BYTES)
                .mapToObj(at -> new MutableCommands.Assignment(
                        HostMemory.readInt(at + ASSIGNMENT_KEY),
                        HostMemory.readLong(at + ASSIGNMENT_SIZE),
                        HostMemory.from(HostMemory.readLong(at + ASSIGNMENT_VALUE))))
                .toList();
    }

    private static long @Nullable [] sizes(long field, int dimensions) {
        long list = HostMemory.readLong(field);
        return list == 0 ? null : HostMemory.readLongs(list, dimensions);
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
