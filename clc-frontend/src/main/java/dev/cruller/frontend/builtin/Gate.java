package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Space;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The version and features that an overload asks for, beside those that its types imply. */
record Gate(int since, List<String> features) {
    boolean admits(OverloadSignature signature, int version, Predicate<String> hasFeature) {
        if (version < since || !exists(signature.result(), hasFeature)) {
            return false;
        }
        for (String feature : features) {
            if (Arrays.stream(feature.split("\\|", -1)).noneMatch(hasFeature)) {
                return false;
            }
        }
        for (CType parameter : signature.parameters()) {
            boolean isGeneric = parameter instanceof PointerType pointer && pointer.space() == Space.GENERIC;
            if (isGeneric && (version < 200 || !hasFeature.test("__opencl_c_generic_address_space"))) {
                return false;
            }
            if (!exists(parameter, hasFeature)) {
                return false;
            }
        }
        return true;
    }

    private static boolean exists(CType type, Predicate<String> hasFeature) {
        if (!(type instanceof NumericType number)) {
            return true;
        }
        if (number.component() == ScalarType.HALF) {
            return hasFeature.test("cl_khr_fp16");
        }
        return number.component() != ScalarType.DOUBLE || hasFeature.test("cl_khr_fp64");
    }
}
