package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Attribute;
import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.ast.TypeSpecifier;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.check.expression.Conversions;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.check.scope.Scopes;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares and defines structs, unions and enums. */
final class TagTypes {
    private static final String ENUM = "enum";

    private final UnitContext context;

    TagTypes(UnitContext context) {
        this.context = context;
    }

    private static String keyword(TypeSpecifier.Struct source) {
        return source.isUnion() ? "union" : "struct";
    }

    /** {@code struct s;}, which hides any outer one. */
    void declare(TypeSpecifier.Struct source, String tag) {
        if (existing(context.scopes().findTagHere(tag), keyword(source), tag, source.location()) == null) {
            context.scopes()
                    .bindTag(
                            tag,
                            new Scopes.Tag(
                                    keyword(source), new StructType(tag, source.isUnion()), false, source.location()));
        }
    }

    private Scopes.@Nullable Tag existing(Scopes.@Nullable Tag found, String keyword, String tag, Location location) {
        if (found != null && !found.keyword().equals(keyword)) {
            throw context.conflict(
                    location,
                    "'" + tag + "' was declared with '" + found.keyword() + "', not '" + keyword + "'",
                    found.location());
        }
        return found;
    }

    /** The earlier declaration that a specifier refers to or completes. */
    private Scopes.@Nullable Tag lookUp(@Nullable String tag, String keyword, boolean defines, Location location) {
        if (tag == null) {
            return null;
        }
        Scopes scopes = context.scopes();
        Scopes.Tag found = existing(defines ? scopes.findTagHere(tag) : scopes.findTag(tag), keyword, tag, location);
        if (defines && found != null && found.isDefined()) {
            throw context.conflict(location, "redefinition of '" + keyword + " " + tag + "'", found.location());
        }
        return found;
    }

    StructType struct(TypeSpecifier.Struct source) {
        String tag = source.tag();
        List<Declaration> members = source.members();
        Scopes.Tag found = lookUp(tag, keyword(source), members != null, source.location());
        StructType type =
                found != null ? (StructType) found.type() : new StructType(tag == null ? "" : tag, source.isUnion());
        if (tag != null && (found == null || members != null)) {
            context.scopes().bindTag(tag, new Scopes.Tag(keyword(source), type, members != null, source.location()));
        }
        if (members != null) {
            define(type, members, source);
        }
        return type;
    }

    private void define(StructType type, List<Declaration> members, TypeSpecifier.Struct source) {
        context.attributes().warnOfUnknown(source.attributes());
        Fields fields = new Fields(source.attributes());
        for (Declaration member : members) {
            if (member instanceof Declaration.Group group) {
                fields.addAll(group);
            } else {
                context.declarations().check(member);
            }
        }
        type.define(fields.all, context.attributes().alignment(source.attributes()));
        if (type.size() > TypeResolver.MAX_SIZE) {
            throw context.failure(source.location(), "'" + type + "' is too large");
        }
    }

    /** The members of one struct so far. */
    private final class Fields {
        private final boolean isPacked;
        private final int alignmentLimit;
        private final List<StructType.Field> all = new ArrayList<>();
        private final Set<String> names = new HashSet<>();

        Fields(List<Attribute> attributes) {
            this.isPacked = Attributes.has(attributes, "packed");
            this.alignmentLimit = context.attributes().memberAlignmentLimit(attributes);
        }

        void addAll(Declaration.Group group) {
            Specifiers specifiers = group.specifiers();
            context.declarations().allowModifiers(specifiers, Set.of(), "a member");
            Qualified base = context.types().resolve(specifiers);
            if (group.items().isEmpty()
                    && specifiers.type() instanceof TypeSpecifier.Struct inner
                    && inner.tag() == null) {
                for (String name : ((StructType) base.type()).memberNames()) {
                    claim(name, group.location());
                }
                add("", base, specifiers.attributes(), group.location());
            }
            for (Declaration.Item item : group.items()) {
                Declarator declarator = item.declarator();
                String name = declarator.name();
                if (item.bitWidth() != null || name == null) {
                    context.error(declarator.location(), "OpenCL C has no bit-fields");
                }
                if (name != null) {
                    claim(name, declarator.location());
                    Qualified type = context.types().derive(base, specifiers, declarator);
                    add(name, type, Attributes.of(specifiers, declarator), declarator.location());
                }
            }
        }

        private void claim(String name, Location location) {
            if (!names.add(name)) {
                context.error(location, "duplicate member '" + name + "'");
            }
        }

        private void add(String name, Qualified type, List<Attribute> attributes, Location location) {
            if (!all.isEmpty() && !all.getLast().type().type().isComplete()) {
                context.error(location, "a flexible array member must be the last member");
            }
            if (!(type.type() instanceof ArrayType)) {
                context.requireObjectType(type.type(), location);
            }
            if (Conversions.isHandle(type.type()) || type.type() == OpaqueType.EVENT) {
                context.error(location, "a member cannot have the type '" + type.type() + "'");
            }
            if (type.space() != null) {
                context.error(location, "a member cannot have an address space");
            }
            int natural = isPacked || Attributes.has(attributes, "packed") ? 1 : type.alignment();
            int wanted = Math.max(natural, context.attributes().alignment(attributes));
            all.add(new StructType.Field(name, type, Math.min(wanted, alignmentLimit)));
        }
    }

    /** The integer type that an enum is. */
    CType enumeration(TypeSpecifier.Enumeration source) {
        String tag = source.tag();
        List<TypeSpecifier.Enumerator> enumerators = source.enumerators();
        Scopes.Tag found = lookUp(tag, ENUM, enumerators != null, source.location());
        ScalarType fixed = fixedType(source, found);
        if (enumerators == null) {
            if (found == null && fixed != null && tag != null) {
                context.scopes().bindTag(tag, new Scopes.Tag(ENUM, fixed, false, source.location()));
            }
            return found != null ? found.type() : fixed != null ? fixed : ScalarType.UINT;
        }
        long least = 0;
        long greatest = 0;
        long next = 0;
        for (TypeSpecifier.Enumerator enumerator : enumerators) {
            Expression given = enumerator.value();
            Expr.IntLiteral value = given == null
                    ? Folding.integer(next, fixed == ScalarType.ULONG ? fixed : ScalarType.LONG)
                    : context.expressions().integerConstant(given, "an enumerator's value");
            boolean isHuge = value.type() == ScalarType.ULONG && value.value() < 0;
            if (fixed != null && !holds(fixed, value)) {
                context.error(
                        enumerator.location(),
                        "the value of '" + enumerator.name() + "' does not fit in '" + fixed + "'");
            }
            ScalarType type = fixed != null
                    ? fixed
                    : isHuge
                            ? ScalarType.ULONG
                            : narrowest(value.value(), value.value(), ScalarType.INT, ScalarType.UINT);
            context.declarations()
                    .bindNew(
                            enumerator.name(),
                            new NameBinding.Enumerator(Folding.integer(value.value(), type), enumerator.location()));
            least = isHuge ? least : Math.min(least, value.value());
            greatest = isHuge ? Long.MAX_VALUE : Math.max(greatest, value.value());
            next = type.wrap(value.value()) + 1;
        }
        ScalarType signed = Attributes.has(source.attributes(), "packed")
                ? narrowest(
                        least,
                        greatest,
                        sign(ScalarType.CHAR, least),
                        sign(ScalarType.SHORT, least),
                        sign(ScalarType.INT, least))
                : narrowest(least, greatest, sign(ScalarType.INT, least));
        ScalarType type = fixed != null ? fixed : sign(signed, least);
        if (tag != null) {
            context.scopes().bindTag(tag, new Scopes.Tag(ENUM, type, true, source.location()));
        }
        return type;
    }

    /** The type after an enum's colon, which must be the same in each of its declarations. */
    private @Nullable ScalarType fixedType(TypeSpecifier.Enumeration source, Scopes.@Nullable Tag earlier) {
        TypeSpecifier base = source.base();
        CType type = base == null
                ? null
                : context.types().resolve(base, source.location()).type();
        if (type != null && !type.isInteger()) {
            throw context.failure(source.location(), "an enum's type must be an integer, not '" + type + "'");
        }
        if (earlier != null && type != earlier.type() && (type != null || source.enumerators() != null)) {
            throw context.conflict(
                    source.location(),
                    "'enum " + source.tag() + "' was declared with the type '" + earlier.type() + "'",
                    earlier.location());
        }
        return (ScalarType) type;
    }

    /** As with Clang, an unsigned type also takes the negative values of its size. */
    private static boolean holds(ScalarType type, Expr.IntLiteral literal) {
        long value = literal.value();
        if (value < 0 && literal.type() == ScalarType.ULONG) {
            return type == ScalarType.ULONG;
        }
        return type.wrap(value) == value
                || (value < 0 && type != ScalarType.BOOL && type.signed().wrap(value) == value);
    }

    /** An enum with no negative value is unsigned. */
    private static ScalarType sign(ScalarType type, long least) {
        return least < 0 ? type : type.unsigned();
    }

    /** The first of the types that holds a range, or else {@code long}. */
    private static ScalarType narrowest(long least, long greatest, ScalarType... types) {
        for (ScalarType type : types) {
            if (type.wrap(least) == least && type.wrap(greatest) == greatest) {
                return type;
            }
        }
        return ScalarType.LONG;
    }
}
