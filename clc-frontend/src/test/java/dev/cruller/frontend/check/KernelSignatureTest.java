package dev.cruller.frontend.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelSignatureTest {
    private static final String TYPES = """
            struct tagged { int x; };
            typedef struct { char c; float3 v; union { short s; long l; }; uchar bytes[3]; } record;
            enum colour { RED };
            typedef global float *floats;
            """;

    private static KernelSignature kernel(String declaration, String options) {
        return Sources.unit(TYPES + declaration, options).kernels().getFirst();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unsigned int x                          | uint           | VALUE    | PRIVATE  | NONE       | []
            const float4 x                          | float4         | VALUE    | PRIVATE  | NONE       | []
            enum colour x                           | enum colour    | VALUE    | PRIVATE  | NONE       | []
            record x                                | record         | VALUE    | PRIVATE  | NONE       | []
            global struct tagged *x                 | struct tagged* | POINTER  | GLOBAL   | NONE       | []
            constant unsigned char *x               | uchar*         | POINTER  | CONSTANT | NONE       | [CONST]
            const volatile local size_t *restrict x | size_t*        | POINTER  | LOCAL    | NONE       | [CONST, RESTRICT, VOLATILE]
            global void *const x                    | void*          | POINTER  | GLOBAL   | NONE       | []
            global int x[]                          | int*           | POINTER  | GLOBAL   | NONE       | []
            floats x                                | float*         | POINTER  | GLOBAL   | NONE       | []
            image2d_t x                             | image2d_t      | IMAGE_2D | GLOBAL   | READ_ONLY  | []
            write_only image3d_t x                  | image3d_t      | IMAGE_3D | GLOBAL   | WRITE_ONLY | []
            sampler_t x                             | sampler_t      | SAMPLER  | PRIVATE  | NONE       | []
            write_only pipe int x                   | int            | PIPE     | GLOBAL   | WRITE_ONLY | []
            """)
    void describesAParameter(String source, String type, String kind, String space, String access, String qualifiers) {
        KernelParameter parameter = parameter(source);
        assertEquals(
                List.of("x", type, kind, space, access, qualifiers),
                List.of(
                        parameter.name(),
                        parameter.typeName(),
                        parameter.kind().name(),
                        parameter.space().name(),
                        parameter.access().name(),
                        parameter.qualifiers().toString()));
    }

    private static KernelParameter parameter(String source) {
        return kernel("kernel void k(" + source + ") {}", "-cl-std=CL2.0")
                .parameters()
                .getFirst();
    }

    @Test
    void laysOutAStructAsTheHostDoes() {
        List<DataLayout.Field> fields = List.of(
                new DataLayout.Field("c", 0, DataLayout.Scalar.CHAR),
                new DataLayout.Field("v", 16, new DataLayout.Vector(DataLayout.Scalar.FLOAT, 3)),
                new DataLayout.Field("s", 32, DataLayout.Scalar.SHORT),
                new DataLayout.Field("l", 32, DataLayout.Scalar.LONG),
                new DataLayout.Field("bytes", 40, new DataLayout.Array(DataLayout.Scalar.UCHAR, 3)));
        assertEquals(
                new DataLayout.Struct("record", fields, 48, 16),
                parameter("global record *x").layout());
    }

    @Test
    void gathersAttributesFromEveryDeclaration() {
        KernelSignature kernel = kernel("""
                kernel __attribute__((reqd_work_group_size(2 * 4, 2, 1))) void k(void);
                __attribute__((vec_type_hint(uint4))) kernel void k(void) {}
                """, "");
        assertEquals("reqd_work_group_size(8,2,1) vec_type_hint(uint4)", kernel.attributes());
        assertEquals(List.of(8L, 2L, 1L), kernel.requiredLocalSize());
    }

    @Test
    void allowsUnevenGroupsFromVersion2() {
        assertTrue(kernel("kernel void k() {}", "").uniformGroups());
        assertFalse(kernel("kernel void k() {}", "-cl-std=CL3.0").uniformGroups());
        assertTrue(kernel("kernel void k() {}", "-cl-std=CL2.0 -cl-uniform-work-group-size")
                .uniformGroups());
    }
}
