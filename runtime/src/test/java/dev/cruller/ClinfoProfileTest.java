package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.profile.InvalidProfileException;
import dev.cruller.runtime.profile.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The output of clinfo as a profile. The samples are of made-up devices, in the layout that clinfo 3 prints. */
class ClinfoProfileTest {
    private static final String RAW = """
    #PLATFORMS                                      2
      CL_PLATFORM_NAME                              Host

    [HOST/*]  #DEVICES                              1
    [HOST/0]    CL_DEVICE_NAME                      Some processor
    [HOST/0]    CL_DEVICE_TYPE                      CL_DEVICE_TYPE_CPU

    [EX/*]    #DEVICES                              1
    [EX/0]      CL_DEVICE_NAME                      Example 9000
    [EX/0]      CL_DEVICE_VENDOR                    Example
    [EX/0]      CL_DEVICE_VENDOR_ID                 0x1234
    [EX/0]      CL_DEVICE_VERSION                   OpenCL 3.0 Example
    [EX/0]      CL_DEVICE_OPENCL_C_FEATURES         __opencl_c_fp64:0xc00000 __opencl_c_images:0xc00000
    [EX/0]      CL_DEVICE_TYPE                      CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU
    [EX/0]      CL_DEVICE_MAX_WORK_ITEM_SIZES       2048 512 64
    [EX/0]      CL_DEVICE_MAX_WORK_GROUP_SIZE       2048
    [EX/0]      CL_DEVICE_SVM_CAPABILITIES          CL_DEVICE_SVM_COARSE_GRAIN_BUFFER
    [EX/0]      CL_DEVICE_IMAGE_SUPPORT             CL_TRUE
    [EX/0]      CL_DEVICE_IMAGE_PITCH_ALIGNMENT     16
    [EX/0]      CL_DEVICE_MAX_SAMPLERS              <printDeviceInfo:9: get CL_DEVICE_MAX_SAMPLERS : error -30>
    [EX/0]      CL_DEVICE_MAX_PIPE_ARGS             0
            [EX/0]      CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR  4
    [EX/0]      CL_DEVICE_LOCAL_MEM_SIZE            49152
    [EX/0]      CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE  65536
    [EX/0]      CL_DEVICE_IL_VERSION
    [EX/0]      CL_DEVICE_EXTENSIONS                cl_khr_fp64 cl_khr_image2d_from_buffer cl_ex_magic
    """;

    private static final String JSON = """
    { "platforms" : [ { "CL_PLATFORM_NAME" : "Host" } ], "devices" : [
      { "online" : [ { "CL_DEVICE_NAME" : "Some processor",
        "CL_DEVICE_TYPE" : { "raw" : 2, "type" : [ "CL_DEVICE_TYPE_CPU" ] } } ] },
      { "online" : [ { "CL_DEVICE_NAME" : "Example 9000", "CL_DEVICE_VENDOR" : "Example",
        "CL_DEVICE_VENDOR_ID" : 4660, "CL_DEVICE_VERSION" : "OpenCL 3.0 Example",
        "CL_DEVICE_OPENCL_C_FEATURES" : { "__opencl_c_fp64" : { "raw" : 12582912, "version" : "3.0.0" },
          "__opencl_c_images" : { "raw" : 12582912, "version" : "3.0.0" } },
        "CL_DEVICE_TYPE" : { "raw" : 5, "type" : [ "CL_DEVICE_TYPE_DEFAULT", "CL_DEVICE_TYPE_GPU" ] },
        "CL_DEVICE_MAX_WORK_ITEM_SIZES" : [ 2048, 512, 64 ], "CL_DEVICE_MAX_WORK_GROUP_SIZE" : 2048,
        "CL_DEVICE_SVM_CAPABILITIES" : { "raw" : 1, "capabilities" : [ "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER" ] },
        "CL_DEVICE_IMAGE_SUPPORT" : true, "CL_DEVICE_IMAGE_PITCH_ALIGNMENT" : 16,
        "CL_DEVICE_MAX_SAMPLERS" : "<printDeviceInfo:9: get CL_DEVICE_MAX_SAMPLERS : error -30>",
        "CL_DEVICE_MAX_PIPE_ARGS" : 0, "CL_DEVICE_LOCAL_MEM_SIZE" : 49152,
        "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE" : 65536, "CL_DEVICE_IL_VERSION" : "",
                "CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR" : 4,
        "CL_DEVICE_EXTENSIONS" : "cl_khr_fp64 cl_khr_image2d_from_buffer cl_ex_magic" } ] } ] }""";

    @TempDir
    Path folder;

    private Device posing(String text) throws IOException {
        return Device.cpu(Settings.defaults()
                .deviceProfile(
                        Files.writeString(folder.resolve("gpu.txt"), text).toString()));
    }

    @Test
    void bothFormsGiveTheGpuHoweverTheyAreSaved() throws IOException {
        Device device = posing(RAW);
        Map<String, Object> properties = device.properties();
        assertEquals(
                List.of(Device.Type.GPU, "Example 9000", 0x1234L, List.of(1024L, 512L, 64L), 49152L, 65536L, 1L),
                List.of(
                        device.type(),
                        device.name(),
                        properties.get("CL_DEVICE_VENDOR_ID"),
                        properties.get("CL_DEVICE_MAX_WORK_ITEM_SIZES"),
                        device.localMemoryBytes(),
                        properties.get("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"),
                        properties.get("CL_DEVICE_SVM_CAPABILITIES")));
        assertEquals(
                Set.of("cl_khr_fp64", "cl_khr_image2d_from_buffer", "cl_khr_icd"), Set.copyOf(device.extensions()));
        assertEquals(4L, properties.get("CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR"));
        for (String text : List.of(RAW, JSON)) {
            assertEquals(properties, posing(text).properties());
            assertEquals(
                    properties,
                    posing("\uFEFF" + text.strip().replace("\n", "\r\n")).properties());
        }
    }

    @Test
    void saysWhatItCouldNotImitate() throws InvalidProfileException {
        assertEquals(
                "posing as Example 9000, but with none of the file's other devices (Some processor; clinfo -d picks one); CL_DEVICE_MAX_WORK_GROUP_SIZE 1024 for 2048; none of cl_ex_magic",
                Profiles.parse("gpu.json", JSON, Extensions.ALL).unlike());
    }

    @Test
    void theDeviceKeepsToTheGpusLimits() throws IOException {
        try (Context context = Context.create(posing(JSON))) {
            Program program = context.build("""
    constant char table[80000] = {1};
    kernel void looksUp(global int *a) { *a = table[*a]; }
    kernel void hoards(global int *a) { char own[1 << 20]; own[*a] = 1; *a = own[0]; }""");
            ApiFixture.assertRefused(
                    "CL_OUT_OF_RESOURCES",
                    "80000 bytes of constant memory",
                    () -> program.kernel("looksUp").run(Range.of(1), new int[1]));
            ApiFixture.assertRefused(
                    "CL_OUT_OF_RESOURCES",
                    "bytes of private memory",
                    () -> program.kernel("hoards").run(Range.of(1), new int[1]));
            ImageFormat floats = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.FLOAT);
            Buffer<float[]> texels = context.buffer(new float[64]);
            assertEquals(80, texels.asImage(floats, ImageShape.of(10, 2), 64).byteSize());
            ApiFixture.assertRefused(
                    "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
                    "multiple of 64",
                    () -> texels.asImage(floats, ImageShape.of(10, 2)));
        }
    }

    @Test
    void fineGrainSvmNeedNotHaveAtomics() throws IOException {
        try (Context context = Context.create(
                posing(RAW.replace("COARSE_GRAIN_BUFFER", "COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER")))) {
            ApiFixture.assertRefused("CL_INVALID_VALUE", "no SVM atomics", () -> context.allocateShared(8));
        }
    }

    @ParameterizedTest
    @CsvSource({"1.1, false", "1.2, false", "2.1, true"})
    void anOlderDeviceHasWhatItsVersionDemands(String version, boolean hasPipes) throws IOException {
        Device device = posing(RAW.replace("OpenCL 3.0", "OpenCL " + version).replaceAll(".*FEATURES.*\n", ""));
        assertEquals(hasPipes ? 16L : 0L, device.properties().get("CL_DEVICE_MAX_PIPE_ARGS"));
        try (Context context = Context.create(device)) {
            assertEquals(
                    List.of("k"),
                    context.build("kernel void k(image2d_t image, global double *a) {}")
                            .kernelNames());
        }
    }

    @Test
    void aFileThatIsCutShortOrEmptyIsRefused() {
        Map.of(
                        RAW.substring(0, RAW.lastIndexOf("[EX/0]")),
                        "has no CL_DEVICE_EXTENSIONS",
                        JSON.substring(0, 300),
                        "cut short, or not the output of clinfo --json (at line ",
                        RAW.replace("49152", "48 KiB"),
                        "CL_DEVICE_LOCAL_MEM_SIZE is '48 KiB'",
                        "#PLATFORMS 0",
                        "has listed no device",
                        "{}",
                        "has listed no device",
                        "Number of platforms 1",
                        "clinfo --json or clinfo --raw")
                .forEach((text, message) -> assertTrue(
                        assertThrows(OpenClException.class, () -> posing(text))
                                .getMessage()
                                .contains(message),
                        message));
    }
}
