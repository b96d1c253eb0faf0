package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class StructTest extends ApiFixture {
    private static final String BODY = """
            typedef struct { uchar kind; float2 position; uint hit_count; } body;
            kernel void k(global body *bodies) {
                global body *b = &bodies[get_global_id(0)];
                b->kind++;
                b->position = b->position.yx;
                b->hit_count--;
            }""";

    private record Point(float x, float y) {}

    private record Body(int kind, long hitCount, Point position) {}

    private static final Body BEFORE = new Body(200, 0, new Point(1, 2));
    private static final Body AFTER = new Body(201, 4_294_967_295L, new Point(2, 1));

    @Test
    void aRecordIsPassedByValueWithItsPadding() {
        @SuppressWarnings("ArrayRecordComponent") // It is never compared.
        record Inner(short[] pair) {}
        record Outer(byte a, double b, Inner c, boolean d) {}
        Kernel read = kernel("""
                struct outer { char a; double b; struct { short pair[2]; } c; uchar d; };
                kernel void k(struct outer s, global double *out) {
                    out[0] = s.a; out[1] = s.b; out[2] = s.c.pair[1]; out[3] = s.d;
                }""");
        double[] out = new double[4];
        read.run(Range.of(1), new Outer((byte) -3, 2.5, new Inner(new short[] {7, 8}), true), out);
        assertArrayEquals(new double[] {-3, 2.5, 8, 1}, out);
    }

    @Test
    void anArrayOfRecordsIsCopiedBack() {
        Body[] bodies = {BEFORE, BEFORE};
        kernel(BODY).run(Range.of(2), (Object[]) bodies);
        assertArrayEquals(new Body[] {AFTER, AFTER}, bodies);
    }

    @Test
    void aBufferHoldsRecords() {
        Kernel step = kernel(BODY);
        ElementType<Body[]> type = step.parameter("bodies").elementType(Body.class);
        assertEquals(24, type.byteSize());
        Buffer<Body[]> bodies = context.allocate(type, 2);
        bodies.fill(BEFORE);
        step.run(Range.of(1), bodies);
        assertArrayEquals(new Body[] {AFTER, BEFORE}, bodies.read());

        Body[] later = new Body[2];
        context.queue().write(bodies, new Body[] {BEFORE, AFTER});
        context.queue().read(bodies, later).await();
        assertArrayEquals(new Body[] {BEFORE, AFTER}, later);
    }

    @Test
    void aUnionTakesOneOfItsMembers() {
        record AsFloat(float real) {}
        record Both(float real, int bits) {}
        Kernel pun = kernel(
                "typedef union { float real; int bits; } u; kernel void k(u v, global int *out) { *out = v.bits; }");
        int[] out = new int[1];
        pun.run(Range.of(1), new AsFloat(1), out);
        assertEquals(0x3f800000, out[0]);
        assertRefused("CL_INVALID_ARG_VALUE", "only one member", () -> pun.run(Range.of(1), new Both(1, 1), out));
    }

    @Test
    void aRecordThatDoesNotMatchIsRefused() {
        record Missing(int kind, Point position) {}
        record Misnamed(int kind, Point place, int hitCount) {}
        record Narrow(int kind, Point position, short hitCount) {}
        Parameter bodies = kernel(BODY).parameter("bodies");
        String code = "CL_INVALID_ARG_VALUE";
        assertRefused(code, "no component for member 'hit_count'", () -> bodies.elementType(Missing.class));
        assertRefused(code, "'place'", () -> bodies.elementType(Misnamed.class));
        assertRefused(
                code,
                "Narrow.hitCount is a short, which cannot stand for uint",
                () -> bodies.elementType(Narrow.class));
        Body[] tooBig = {new Body(256, 0, new Point(0, 0))};
        assertRefused(code, "range of uchar", () -> context.buffer(bodies.elementType(Body.class), tooBig));
    }
}
