package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUILD_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_DEVICE_BUILT_IN_KERNELS;
import static dev.cruller.runtime.Cl.CL_DEVICE_DOUBLE_FP_CONFIG;
import static dev.cruller.runtime.Cl.CL_DEVICE_EXTENSIONS;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_NUM_SUB_GROUPS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_SAMPLERS;
import static dev.cruller.runtime.Cl.CL_DEVICE_OPENCL_C_FEATURES;
import static dev.cruller.runtime.Cl.CL_DEVICE_PIPE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_SUB_GROUP_SIZES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_SVM_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_KERNEL_MAX_NUM_SUB_GROUPS;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.api.Rig.RGBA8;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static dev.cruller.runtime.api.Rig.plane;
import static dev.cruller.runtime.api.Rig.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.settings.SettingValues;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings, and what hiding does to queries, calls and the compiler. */
final class SettingsTest {
    @ParameterizedTest
    @CsvSource({
        "code, fast",
        "bounds, ignore",
        "threads, 0",
        "threads, many",
        "threads, 99999999999",
        "hide, cl_khr_fp65"
    })
    void aBadValueIsNamedWithItsSetting(String name, String value) {
        String message = Rig.refused(
                        CL_INVALID_VALUE, () -> SettingValues.defaults().with(name, value))
                .getMessage();
        assertTrue(message.startsWith(name + " is '" + value + "', but must be "), message);
    }

    @Test
    void anUnknownSettingIsRefused() {
        Rig.refused(CL_INVALID_VALUE, () -> SettingValues.defaults().with("speed", "high"));
    }

    @Test
    void valuesMayHaveCapitalsAndSpaces() {
        SettingValues settings = SettingValues.defaults()
                .with("code", " Vector ")
                .with("bounds", "report")
                .with("threads", "3")
                .with("hide", "cl_khr_fp16, cl_khr_fp64");
        assertEquals(
                List.of(CodeKind.VECTOR, true, 3, Set.of("cl_khr_fp16", "cl_khr_fp64")),
                List.of(settings.code(), settings.toleratesBounds(), settings.threads(), settings.hidden()));
    }

    @Test
    void hidingDoublesReachesQueriesAndTheCompiler() {
        Rig rig = new Rig("hide", "cl_khr_fp64");
        assertFalse(text(Devices.info(rig.device, CL_DEVICE_EXTENSIONS)).contains("fp64"));
        assertFalse(
                Devices.info(rig.device, CL_DEVICE_OPENCL_C_FEATURES).toString().contains("fp64"));
        assertEquals(0, number(Devices.info(rig.device, CL_DEVICE_DOUBLE_FP_CONFIG)));
        Rig.refused(CL_BUILD_PROGRAM_FAILURE, () -> rig.built("kernel void k(global double *x) { *x = 1; }", ""));
    }

    @Test
    void hiddenImagesAndPipesAnswerAsAbsentOnesMust() {
        Rig rig = new Rig("hide", "__opencl_c_images __opencl_c_pipes __opencl_c_subgroups");
        for (int name : new int[] {
            CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_MAX_SAMPLERS, CL_DEVICE_PIPE_SUPPORT, CL_DEVICE_MAX_NUM_SUB_GROUPS
        }) {
            assertEquals(0, number(Devices.info(rig.device, name)));
        }
        assertEquals("", text(Devices.info(rig.device, CL_DEVICE_BUILT_IN_KERNELS)));
        assertEquals(List.of(), Images.supportedFormats(rig.context, 0, CL_MEM_OBJECT_IMAGE2D));
        Rig.refused(CL_INVALID_OPERATION, () -> rig.image(0, RGBA8, plane(1, 1)));
        Rig.refused(CL_INVALID_OPERATION, () -> Samplers.createWithProperties(rig.context, list()));
        Rig.refused(CL_INVALID_OPERATION, () -> Pipes.create(rig.context, 0, 4, 4, list()));
        ClKernel kernel = rig.kernel("kernel void k(void) {}");
        Rig.refused(
                CL_INVALID_OPERATION,
                () -> Kernels.subGroupInfo(kernel, null, CL_KERNEL_MAX_NUM_SUB_GROUPS, list(), 8));
        Rig.refused(CL_INVALID_VALUE, () -> Devices.info(rig.device, CL_DEVICE_SUB_GROUP_SIZES_INTEL));
    }

    @Test
    void absentSvmAnswersAsItMust() {
        Rig rig = new Rig("device-profile", "minimum-3.0");
        ClKernel kernel = rig.kernel("kernel void k(global int *a) {}");
        MemorySegment host = Arena.ofAuto().allocate(64);
        long[] pointers = {host.address()};
        assertEquals(0, number(Devices.info(rig.device, CL_DEVICE_SVM_CAPABILITIES)));
        for (Runnable call : List.<Runnable>of(
                () -> Svm.allocate(rig.context, 0, 8, 0),
                () -> Queues.enqueue(rig.queue, Svm.freeLater(rig.queue, pointers, null), false, Rig.NOW),
                () -> Queues.enqueue(rig.queue, Svm.copy(rig.queue, host, host.asSlice(32), 8), true, Rig.NOW),
                () -> Queues.enqueue(rig.queue, Svm.fill(rig.queue, host, host, 1, 8), false, Rig.NOW),
                () -> Queues.enqueue(rig.queue, Svm.map(rig.queue, CL_MAP_READ, host.address(), 8), true, Rig.NOW),
                () -> Queues.enqueue(rig.queue, Svm.unmap(rig.queue, host.address()), false, Rig.NOW),
                () -> Queues.enqueue(rig.queue, Svm.migrate(rig.queue, pointers, null, 0), false, Rig.NOW),
                () -> KernelArguments.setSvm(kernel, 0, 0),
                () -> Kernels.setExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, 8, host))) {
            Rig.refused(CL_INVALID_OPERATION, call);
        }
    }

    @Test
    void offIsNoNameForATraceFile() {
        SettingValues tracing = SettingValues.defaults().with("trace", "calls.log");
        assertEquals("calls.log", tracing.trace());
        assertEquals("", tracing.with("trace", "off").trace());
        assertEquals("", tracing.with("trace", "0").trace());
    }

    @Test
    void theManualListsExactlyTheExtensionsAndFeaturesOfTheDevice() throws IOException {
        Set<String> offered = new TreeSet<>(Extensions.ALL.extensions());
        offered.addAll(Extensions.ALL.features());
        Set<String> listed = new TreeSet<>();
        for (String line : Files.readAllLines(Path.of("../docs/device.md"))) {
            if (line.startsWith("| Extensions") || line.startsWith("| OpenCL C features")) {
                Arrays.stream(line.split("`", -1))
                        .filter(word -> word.matches("(cl|__opencl)_\\w+"))
                        .forEach(listed::add);
            }
        }
        assertEquals(offered, listed);
    }
}
