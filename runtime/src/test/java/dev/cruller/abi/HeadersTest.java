package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;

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
            #include <CL/cl_icd.h>
            #include <stddef.h>
            #define SAME(a, b) _Static_assert((a) == (b), #a);
            typedef void (*callback)();
            """;

    @TempDir
    private Path folder;

    private void assertCompiles(CharSequence checks) throws IOException {
        Hosts.needHeaders();
        Path file = Files.writeString(folder.resolve("checks.c"), PRELUDE + checks);
        assertEquals(
                Hosts.Result.SILENT, Hosts.run(Map.of(), "cc", "-std=gnu11", "-w", "-fsyntax-only", file.toString()));
    }

    /** Headers from before OpenCL 3.1 know its constants only by their extensions' names. */
    @Test
    void constantsMatch() throws IOException, IllegalAccessException {
        StringBuilder checks = new StringBuilder();
        for (Field field : Cl.class.getFields()) {
            checks.append("""
                    #ifdef %1$s
                    SAME(%1$s, %2$sLL)
                    #else
                    SAME(%1$s_KHR, %2$sLL)
                    #endif
                    """.formatted(field.getName(), field.get(null)));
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

    /** A second declaration of a function must agree with the header's. */
    @Test
    void prototypesMatch() throws IOException {
        StringBuilder checks = new StringBuilder();
        for (EntryPoint entry : EntryPoint.values()) {
            StringJoiner types = new StringJoiner(", ").setEmptyValue("void");
            for (Parameter parameter : entry.parameters()) {
                types.add(parameter.type());
                checks.append("SAME(sizeof(%s), %s)\n".formatted(parameter.type(), parameter.isNarrow() ? 4 : 8));
            }
            checks.append("%s %s(%s);\n".formatted(entry.result(), entry, types));
        }
        assertCompiles(checks);
    }

    @Test
    void theTableStartsWithEverySlotOfTheDispatchTable() throws IOException {
        List<EntryPoint> slots = Stream.of(EntryPoint.values())
                .takeWhile(entry -> entry != EntryPoint.clIcdGetPlatformIDsKHR)
                .toList();
        StringBuilder checks = new StringBuilder("SAME(sizeof(cl_icd_dispatch), 8 * %s)\n".formatted(slots.size()));
        for (int i = 0; i < slots.size(); i++) {
            checks.append("SAME(offsetof(cl_icd_dispatch, %s), 8 * %s)\n".formatted(slots.get(i), i));
        }
        assertCompiles(checks);
    }
}
