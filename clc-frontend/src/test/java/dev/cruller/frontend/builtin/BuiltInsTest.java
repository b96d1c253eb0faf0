package dev.cruller.frontend.builtin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.Frontend;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Function;
import dev.cruller.ir.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class BuiltInsTest {
    private static List<BuiltIn> overloads(String name) {
        return BuiltIns.forUsers().overloads(name);
    }

    private static BuiltIn overload(String signature) {
        String name = signature.substring(signature.indexOf(' ') + 1, signature.indexOf('('));
        return overloads(name).stream()
                .filter(overload -> overload.toString().equals(signature))
                .findFirst()
                .orElseThrow(() -> new AssertionError(signature + " is not among " + overloads(name)));
    }

    @Test
    void anotherFrontEndFindsOverloadsBySpelling() {
        BuiltInLibrary library = Frontend.builtIns();
        Function fract = library.find("fract", List.of("float2", "global float2*"));
        assertEquals(List.of(Type.F32, Type.F32, Type.POINTER), fract.parameters());
        assertEquals(List.of(Type.F32, Type.F32), fract.results());
        assertSame(
                library.find("vload4", List.of("size_t", "const local int *")),
                library.find("vload4", List.of("ulong", "local int*")));
        assertEquals(List.of(Type.I32), library.find("__local_index", List.of()).results());
        assertNull(library.find("fract", List.of("float2", "global float*")));
        assertNull(library.find("fract", List.of("real")));
        assertNull(library.find("fracture", List.of("float")));
    }

    @Test
    void theIndexLeadsToTheFileOfEveryName() {
        for (LibraryFile file : Index.INSTANCE.files()) {
            for (String name : file.names()) {
                if (!BuiltIns.isHelper(name)) {
                    assertSame(file, Index.INSTANCE.fileOf(name), name + " of " + file.name());
                }
            }
        }
    }

    @Test
    void overloadsDifferInTheirParameters() {
        for (LibraryFile file : Index.INSTANCE.files()) {
            for (String name : file.names()) {
                Set<Object> seen = new HashSet<>();
                for (BuiltIn overload : file.overloads(name)) {
                    assertEquals(name, overload.name());
                    assertTrue(seen.add(overload.parameters()), () -> overload + " is defined twice");
                }
                assertFalse(seen.isEmpty(), name);
            }
        }
    }

    // Types times widths, as the specification's tables give them.
    @ParameterizedTest
    @CsvSource({
        "get_global_id, 1",
        "clamp, 121",
        "abs, 48",
        "upsample, 36",
        "mix, 33",
        "select, 132",
        "any, 24",
        "shuffle2, 176",
        "convert_int, 11",
        "convert_uchar16_sat_rtp, 11",
        "convert_half3_rtz, 11",
        "vload3, 55",
        "vstorea_half8_rtn, 8",
        "bitfield_insert, 48",
        "async_work_group_copy, 132"
    })
    void aNameHasEveryTypeAndWidth(String name, int count) {
        assertEquals(count, overloads(name).size());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int isless(double, double)",
                "long4 isless(double4, double4)",
                "short3 isnan(half3)",
                "uchar8 abs(char8)",
                "long2 upsample(int2, uint2)",
                "float4 clamp(float4, float, float)",
                "float4 step(float, float4)",
                "char2 bitfield_extract_signed(uchar2, uint, uint)",
                "float3 frexp(float3, local int3 *)",
                "float read_imagef(read_only image2d_depth_t, sampler_t, float2)"
            })
    void anOverloadHasTheTypesOfTheSpecification(String signature) {
        assertTrue(overload(signature).isAvailable(300, feature -> true));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"saxpy", "convert_", "convert_int5", "convert_float_sat", "vload", "atomic_nand", "__ir_fma", ""
            })
    void otherNamesAreLeftToUsers(String name) {
        assertEquals(List.of(), overloads(name));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "double dot(double2, double2); cl_khr_fp64",
                "half2 convert_half2(int2); cl_khr_fp16",
                "float2 vload2(ulong, const generic float *); __opencl_c_generic_address_space",
                "long atom_min(volatile global long *, long); cl_khr_int64_extended_atomics",
                "char sub_group_reduce_add(char); cl_khr_subgroup_extended_types"
            })
    void anOverloadNeedsItsFeature(String signature, String feature) {
        assertTrue(overload(signature).isAvailable(300, offered -> true));
        assertFalse(overload(signature).isAvailable(300, offered -> !offered.equals(feature)));
    }

    @Test
    void halvesInMemoryNeedNoExtension() {
        assertTrue(overload("float vload_half(ulong, const global half *)").isAvailable(100, offered -> false));
    }

    @Test
    void anOverloadNeedsItsVersion() {
        assertFalse(overload("int ctz(int)").isAvailable(120, offered -> true));
        assertTrue(overload("int ctz(int)").isAvailable(200, offered -> true));
    }
}
