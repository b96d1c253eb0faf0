package dev.cruller.abi.call;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.abi.Hosts;
import dev.cruller.abi.table.CParameter;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.Cl;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has the C compiler compare our constants, structs, prototypes and dispatch table with the Khronos headers. */
final class HeadersTest {
    private static final String PRELUDE = """
            #define CL_TARGET_OPENCL_VERSION 300
            #define CL_ENABLE_BETA_EXTENSIONS
            #include <CL/cl_icd.h>
            #include <stddef.h>
            #ifdef CL_API_SUFFIX__VERSION_3_1
            #define KNOWS_3_1 1
            #else
            #define KNOWS_3_1 0
            #endif
            #if defined(CL_COMMAND_BUFFER_STATE_FINALIZED_KHR)
            #define KNOWS_RECENT 1
            #else
            #define KNOWS_RECENT 0
            #endif
            #define SAME(a, b) _Static_assert((a) == (b), #a);
            typedef void (*callback)();
            """;

    /** The names of extensions that older headers lack, or have in an earlier form. */
    private static final String RECENT =
            ".*(COMMAND_BUFFER|MUTABLE|KERNEL_CLOCK|DEVICE_(PRIVATE_ADDRESS|ADDRESS|PTRS)_EXT).*";

    @TempDir
    private Path folder;

    private void assertCompiles(CharSequence checks) throws IOException {
        Hosts.needHeaders();
        Path file = Files.writeString(folder.resolve("checks.c"), PRELUDE + checks);
        assertEquals(
                Hosts.Result.SILENT, Hosts.run(Map.of(), "cc", "-std=gnu11", "-w", "-fsyntax-only", file.toString()));
    }

    /** Headers from before OpenCL 3.1 know its constants only by their extensions' names, or not at all. */
    @Test
    void constantsMatch() throws IOException, IllegalAccessException {
        StringBuilder checks = new StringBuilder();
        for (Field field : Cl.class.getFields()) {
            checks.append("""
                    #if !%4$s
                    #elif defined %1$s
                    SAME(%1$s, %2$sLL)
                    #elif %3$s
                    SAME(%1$s_KHR, %2$sLL)
                    #endif
                    """.formatted(
                            field.getName(),
                            field.get(null),
                            field.getName().matches(".*_(SPIRV|FP_ATOMIC)_.*") ? "KNOWS_3_1" : "1",
                            field.getName().matches(RECENT) ? "KNOWS_RECENT" : "1"));
        }
        assertCompiles(checks);
    }

    @Test
    void structsMatch() throws IOException {
        StringBuilder checks = new StringBuilder();
        Map.ofEntries(
                        Map.entry("sizeof(cl_image_format)", Structs.FORMAT_BYTES),
                        Map.entry("offsetof(cl_image_format, image_channel_order)", Structs.FORMAT_ORDER),
                        Map.entry("offsetof(cl_image_format, image_channel_data_type)", Structs.FORMAT_TYPE),
                        Map.entry("offsetof(cl_image_desc, image_type)", Structs.IMAGE_TYPE),
                        Map.entry("offsetof(cl_image_desc, image_width)", Structs.IMAGE_WIDTH),
                        Map.entry("offsetof(cl_image_desc, image_height)", Structs.IMAGE_HEIGHT),
                        Map.entry("offsetof(cl_image_desc, image_depth)", Structs.IMAGE_DEPTH),
                        Map.entry("offsetof(cl_image_desc, image_array_size)", Structs.IMAGE_ARRAY_SIZE),
                        Map.entry("offsetof(cl_image_desc, image_row_pitch)", Structs.IMAGE_ROW_PITCH),
                        Map.entry("offsetof(cl_image_desc, image_slice_pitch)", Structs.IMAGE_SLICE_PITCH),
                        Map.entry("offsetof(cl_image_desc, num_mip_levels)", Structs.IMAGE_MIP_LEVELS),
                        Map.entry("offsetof(cl_image_desc, num_samples)", Structs.IMAGE_SAMPLES),
                        Map.entry("offsetof(cl_image_desc, buffer)", Structs.IMAGE_PARENT),
                        Map.entry("offsetof(cl_buffer_region, origin)", Structs.REGION_ORIGIN),
                        Map.entry("offsetof(cl_buffer_region, size)", Structs.REGION_SIZE),
                        Map.entry("sizeof(cl_name_version)", Structs.NAME_VERSION_BYTES),
                        Map.entry("offsetof(cl_name_version, version)", Structs.NAME_VERSION_VERSION),
                        Map.entry("offsetof(cl_name_version, name)", Structs.NAME_VERSION_NAME))
                .forEach((expression, value) -> checks.append("SAME(%s, %s)\n".formatted(expression, value)));
        assertCompiles(checks);
    }

    @Test
    void theStructsOfUpdatesMatch() throws IOException {
        StringBuilder checks = new StringBuilder("#if KNOWS_RECENT\n");
        Map.ofEntries(
                        Map.entry("command", Structs.CONFIG_COMMAND),
                        Map.entry("num_args", Structs.CONFIG_NUM_ARGS),
                        Map.entry("num_svm_args", Structs.CONFIG_NUM_SVM_ARGS),
                        Map.entry("num_exec_infos", Structs.CONFIG_NUM_EXEC_INFOS),
                        Map.entry("work_dim", Structs.CONFIG_WORK_DIM),
                        Map.entry("arg_list", Structs.CONFIG_ARGS),
                        Map.entry("arg_svm_list", Structs.CONFIG_SVM_ARGS),
                        Map.entry("exec_info_list", Structs.CONFIG_EXEC_INFOS),
                        Map.entry("global_work_offset", Structs.CONFIG_OFFSET),
                        Map.entry("global_work_size", Structs.CONFIG_GLOBAL),
                        Map.entry("local_work_size", Structs.CONFIG_LOCAL))
                .forEach((field, offset) -> checks.append(
                        "SAME(offsetof(cl_mutable_dispatch_config_khr, %s), %s)\n".formatted(field, offset)));
        Map.of(
                        "sizeof(cl_mutable_dispatch_arg_khr)", Structs.ASSIGNMENT_BYTES,
                        "sizeof(cl_mutable_dispatch_exec_info_khr)", Structs.ASSIGNMENT_BYTES,
                        "offsetof(cl_mutable_dispatch_arg_khr, arg_index)", Structs.ASSIGNMENT_KEY,
                        "offsetof(cl_mutable_dispatch_arg_khr, arg_size)", Structs.ASSIGNMENT_SIZE,
                        "offsetof(cl_mutable_dispatch_arg_khr, arg_value)", Structs.ASSIGNMENT_VALUE)
                .forEach((expression, value) -> checks.append("SAME(%s, %s)\n".formatted(expression, value)));
        assertCompiles(checks.append("#endif\n"));
    }

    /** A second declaration of a function must agree with the header's. */
    @Test
    void prototypesMatch() throws IOException {
        StringBuilder checks = new StringBuilder();
        for (EntryPoint entry : EntryPoint.values()) {
            boolean isRecent = entry.family() == EntryPoint.Family.COMMAND_BUFFER
                    || entry == EntryPoint.clSetKernelArgDevicePointerEXT;
            checks.append(isRecent ? "#if KNOWS_RECENT\n" : "#if 1\n");
            StringJoiner types = new StringJoiner(", ").setEmptyValue("void");
            for (CParameter parameter : entry.parameters()) {
                types.add(parameter.type());
                checks.append("SAME(sizeof(%s), %s)\n".formatted(parameter.type(), parameter.isNarrow() ? 4 : 8));
            }
            checks.append("%s %s(%s);\n#endif\n".formatted(entry.result(), entry, types));
        }
        assertCompiles(checks);
    }

    /** Headers from before OpenCL 3.1 end at slot 148. */
    @Test
    void theTableStartsWithEverySlotOfTheDispatchTable() throws IOException {
        StringBuilder checks = new StringBuilder();
        List<EntryPoint> slots =
                Stream.of(EntryPoint.values()).filter(EntryPoint::isDispatched).toList();
        for (EntryPoint entry : slots) {
            checks.append("""
                    #if %s
                    SAME(offsetof(cl_icd_dispatch, %s), 8 * %s)
                    #endif
                    """.formatted(entry.symbolVersion().equals("3.1") ? "KNOWS_3_1" : "1", entry, entry.slot()));
        }
        checks.append("SAME(sizeof(cl_icd_dispatch), 8 * (%s - !KNOWS_3_1))\n".formatted(slots.size()));
        assertCompiles(checks);
    }
}
