package dev.cruller.backend.hotspot;

import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/**
 * A method of the JDK's {@code VectorSupport} that C2 replaces by instructions. Anywhere else it calls its last
 * argument, a {@link LaneFallback}.
 */
public enum VectorIntrinsic {
    BROADCAST("fromBitsCoerced", "CCIJI__"),
    EXTRACT("extract", "CCI_I_"),
    UNARY("unaryOp", "ICCCI___"),
    BINARY("binaryOp", "ICCCI____"),
    TERNARY("ternaryOp", "ICCCI_____"),
    SHIFT("broadcastInt", "ICCCI_I__"),
    COMPARE("compare", "ICCCI____"),
    BLEND("blend", "CCCI____"),
    TEST("test", "ICCI___"),
    REDUCE_MASK("maskReductionCoerced", "ICCI__"),
    CONVERT("convert", "ICCICCI___"),
    SELECT("selectFromOp", "CCCI____"),
    SELECT_FROM_TWO("selectFromTwoVectorOp", "CCI____"),
    LOAD("load", "CCI_JZ_J__"),
    STORE("store", "CCI_JZ__J_"),
    STORE_MASKED("storeMasked", "CCCI_JZ___J_"),
    GATHER("loadWithMap", "CCCIC_J___I_I__"),
    SCATTER("storeWithMap", "CCCIC_J____I_I_");

    private static final String OWNER_NAME = "jdk.internal.vm.vector.VectorSupport";
    public static final ClassDesc OWNER = ClassDesc.of(OWNER_NAME);

    public final String method;

    /** A letter for each parameter: C for a class, an underscore for any other object, and else its descriptor. */
    private final String shape;

    VectorIntrinsic(String method, String shape) {
        this.method = method;
        this.shape = shape;
    }

    /** Looked up on first use. */
    private static final class Found {
        static final Map<VectorIntrinsic, MethodTypeDesc> TYPES = new EnumMap<>(VectorIntrinsic.class);
        static final Map<VectorIntrinsic, Class<?>> FALLBACKS = new EnumMap<>(VectorIntrinsic.class);

        static {
            for (Method method : Objects.requireNonNull(Class.forName(Object.class.getModule(), OWNER_NAME))
                    .getMethods()) {
                for (VectorIntrinsic intrinsic : values()) {
                    if (intrinsic.method.equals(method.getName()) && intrinsic.shape.equals(shapeOf(method))) {
                        TYPES.put(intrinsic, typeOf(method));
                        FALLBACKS.put(intrinsic, method.getParameterTypes()[method.getParameterCount() - 1]);
                    }
                }
            }
        }
    }

    private static String shapeOf(Method method) {
        StringBuilder shape = new StringBuilder();
        for (Class<?> type : method.getParameterTypes()) {
            shape.append(type == Class.class ? "C" : type.isPrimitive() ? type.descriptorString() : "_");
        }
        return shape.toString();
    }

    static MethodTypeDesc typeOf(Method method) {
        return MethodTypeDesc.ofDescriptor(MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .descriptorString());
    }

    /** Whether this JDK has them all in the known form. An update of it may change them. */
    public static boolean areKnown() {
        return Found.TYPES.size() == values().length;
    }

    /** The size of the widest vector that C2 has for every type of lane. */
    public static int widestBits() throws ReflectiveOperationException {
        Internals.exportTo(VectorIntrinsic.class.getModule());
        Method laneCount = Class.forName(OWNER_NAME).getMethod("getMaxLaneCount", Class.class);
        return Math.min(
                Byte.SIZE * (int) laneCount.invoke(null, byte.class),
                Long.SIZE * (int) laneCount.invoke(null, long.class));
    }

    public MethodTypeDesc type() {
        return Objects.requireNonNull(Found.TYPES.get(this));
    }

    /** The interface of the last parameter. */
    Class<?> fallback() {
        return Objects.requireNonNull(Found.FALLBACKS.get(this));
    }
}
