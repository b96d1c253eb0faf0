package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Attribute;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.KernelParameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What the attributes of one kernel tell the host. */
final class KernelAttributes {
    private static final String REQUIRED_SIZE = "reqd_work_group_size";
    private static final String SIZE_HINT = "work_group_size_hint";
    private static final String TYPE_HINT = "vec_type_hint";
    private static final String SUB_GROUP_SIZE = "intel_reqd_sub_group_size";

    private final UnitContext context;
    private final Map<String, String> spellings = new LinkedHashMap<>();
    private List<Long> requiredLocalSize = List.of();
    private int requiredSubGroupSize;

    KernelAttributes(UnitContext context) {
        this.context = context;
    }

    static boolean describesKernel(String name) {
        return name.equals(REQUIRED_SIZE)
                || name.equals(SIZE_HINT)
                || name.equals(TYPE_HINT)
                || name.equals(SUB_GROUP_SIZE);
    }

    /** Ignores an attribute that any function may have. */
    void add(Attribute attribute) {
        String name = attribute.name();
        if (!describesKernel(name)) {
            return;
        }
        StringJoiner spelling = new StringJoiner(",", name + "(", ")");
        if (name.equals(TYPE_HINT)) {
            spelling.add(hintedType(attribute).toString());
        } else {
            List<Long> sizes = context.attributes().integers(attribute, name.equals(SUB_GROUP_SIZE) ? 1 : 3);
            for (Long size : sizes) {
                spelling.add(size.toString());
            }
            if (name.equals(REQUIRED_SIZE)) {
                requiredLocalSize = sizes;
            } else if (name.equals(SUB_GROUP_SIZE)) {
                requiredSubGroupSize = sizes.getFirst().intValue();
            }
        }
        spellings.put(name, spelling.toString());
    }

    private CType hintedType(Attribute attribute) {
        if (attribute.arguments().size() == 1
                && attribute.arguments().getFirst() instanceof TypeName name
                && context.types().resolve(name).type() instanceof NumericType type
                && type != ScalarType.BOOL) {
            return type;
        }
        throw context.failure(attribute.location(), "'" + TYPE_HINT + "' needs a scalar or vector type");
    }

    FunctionSymbol.Kernel describe(List<KernelParameter> parameters) {
        return new FunctionSymbol.Kernel(
                parameters,
                String.join(" ", spellings.values()),
                requiredLocalSize,
                requiredSubGroupSize,
                context.dialect().uniformGroups());
    }
}
