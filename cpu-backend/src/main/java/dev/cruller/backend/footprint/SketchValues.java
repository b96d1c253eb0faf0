package dev.cruller.backend.footprint;

import static dev.cruller.backend.footprint.Sketch.NONE;

import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Sketch} with the numbers of one launch filled in. */
final class SketchValues {
    private final Launch launch;
    private final NdRange range;
    private final long[] words;
    private final @Nullable Extent localId;
    private final Domain whole;
    private final List<@Nullable LinearForm> forms = new ArrayList<>();
    private final List<Domain> domains = new ArrayList<>();

    /** With a local id, the values are those of that work-item in any group. */
    SketchValues(Sketch sketch, Launch launch, long[] words, @Nullable Extent localId) {
        this.localId = localId;
        this.launch = launch;
        this.words = words;
        range = launch.range();
        whole = new Domain(range, sketch.loops);
        for (Sketch.Term term : sketch.terms) {
            try {
                forms.add(formOf(term));
            } catch (ArithmeticException tooLarge) {
                forms.add(null);
            }
        }
        for (Sketch.Scope scope : sketch.scopes) {
            Domain domain = domain(scope.outer());
            for (Sketch.Relation relation : scope.relations()) {
                domain = narrowed(domain, scope.loop(), relation);
            }
            domains.add(domain);
        }
    }

    /** The number that a launch gives a term, unless that is a property of the range. */
    static long numberOf(Sketch.Given given, Launch launch, long[] words) {
        if (given.what() instanceof Detail.Index index) {
            return words[index.value()];
        }
        return given.what() instanceof Detail.Image property
                        && launch.arguments().get(given.parameter()) instanceof Argument.Image image
                ? image.get(property)
                : 0;
    }

    Footprint footprint(int scope, int offset, long size) {
        Domain domain = domain(scope);
        try {
            LinearForm exact = form(offset) instanceof LinearForm form ? form.exactly(true, true) : null;
            return new Footprint(domain, exact != null && exact.holdsIn(domain) ? exact : null, size);
        } catch (ArithmeticException tooLarge) {
            return new Footprint(domain, null, size);
        }
    }

    private Domain domain(int scope) {
        return scope == NONE ? whole : domains.get(scope);
    }

    private @Nullable LinearForm form(int term) {
        return term == NONE ? null : forms.get(term);
    }

    private Domain narrowed(Domain domain, int loop, Sketch.Relation relation) {
        if (!(form(relation.lesser()) instanceof LinearForm lesser)
                || !(form(relation.greater()) instanceof LinearForm greater)) {
            return domain;
        }
        try {
            LinearForm excess = LinearForm.of(relation.isStrict() ? 1 : 0)
                    .plus(1, lesser.exactly(relation.isSigned(), relation.isWide()))
                    .plus(-1, greater.exactly(relation.isSigned(), relation.isWide()));
            return loop == NONE ? domain.where(excess) : domain.repeatingWhile(loop, excess);
        } catch (ArithmeticException tooLarge) {
            return domain;
        }
    }

    private @Nullable LinearForm formOf(Sketch.Term term) {
        return switch (term) {
            case Sketch.Literal literal -> LinearForm.of(literal.value().bits());
            case Sketch.Given given ->
                given.what() instanceof Detail.Range property
                        ? ofRange(property.property(), property.dimension())
                        : LinearForm.of(new Constant(given.type(), numberOf(given, launch, words)).bits());
            case Sketch.Computed computed -> compute(computed);
            case Sketch.Stepping counter ->
                form(counter.start()) instanceof LinearForm start
                                && form(counter.step()) instanceof LinearForm step
                                && step.isConstant()
                        ? start.plus(
                                counter.falls() ? Math.negateExact(step.constant) : step.constant,
                                LinearForm.ofUnknown(Domain.ROUNDS + counter.loop()))
                        : null;
        };
    }

    private @Nullable LinearForm ofRange(Detail.Range.Property property, int d) {
        long local = range.local().get(d);
        return switch (property) {
            case GLOBAL_ID -> LinearForm.of(range.offset().get(d)).plus(1, LinearForm.ofUnknown(Domain.GLOBAL_ID + d));
            case LOCAL_ID ->
                localId == null ? LinearForm.ofUnknown(Domain.LOCAL_ID + d) : LinearForm.of(localId.get(d));
            case GROUP_ID -> LinearForm.ofUnknown(Domain.GROUP_ID + d);
            case GLOBAL_SIZE -> LinearForm.of(range.global().get(d));
            case GLOBAL_OFFSET -> LinearForm.of(range.offset().get(d));
            case LOCAL_SIZE -> range.global().get(d) % local == 0 ? LinearForm.of(local) : null;
            case ENQUEUED_LOCAL_SIZE -> LinearForm.of(local);
            case GROUP_COUNT -> LinearForm.of(range.groups(d));
            case DIMENSIONS, MAX_SUB_GROUP_SIZE -> null;
        };
    }

    private @Nullable LinearForm compute(Sketch.Computed term) {
        int[] operands = term.operands().toIntArray();
        LinearForm a = form(operands[0]);
        LinearForm b = form(operands[operands.length - 1]);
        if (term.op() == Op.SELECT) {
            return a != null && a.isConstant() ? form(operands[a.constant != 0 ? 1 : 2]) : null;
        }
        if (a == null || b == null) {
            return null;
        }
        if (a.isConstant() && b.isConstant()) {
            Type type = term.operandType();
            Constant first = new Constant(type, a.constant);
            return LinearForm.of(Evaluator.evaluate(term.op(), term.type(), first, new Constant(type, b.constant))
                    .bits());
        }
        return switch (term.op()) {
            case ADD -> withGlobalIds(a.plus(1, b));
            case SUB -> withGlobalIds(a.plus(-1, b));
            case MUL -> a.isConstant() ? b.times(a.constant) : b.isConstant() ? a.times(b.constant) : null;
            case SHL ->
                b.isConstant() ? a.times(1L << (b.constant & (term.type().isWide() ? 63 : 31))) : null;
            case EXTEND_S, EXTEND_U -> a.exactly(term.op() == Op.EXTEND_S, false);
            case TRUNCATE -> a;
            case REM_S, REM_U -> b.isConstant() && b.constant > 0 ? a.upTo(b.constant - 1) : null;
            case DIV_S, DIV_U ->
                b.isConstant() && b.constant > 0 ? a.upTo(b.constant - 1).times(0) : null;
            case AND ->
                b.isConstant() && b.constant > 0 && (b.constant & (b.constant + 1)) == 0 ? a.upTo(b.constant) : null;
            case SHR_S, SHR_U ->
                b.isConstant() && b.constant >= 0 && b.constant < 31
                        ? a.upTo((1L << b.constant) - 1).times(0)
                        : null;
            default -> null;
        };
    }

    /** A kernel that puts its global id together from the other two tests and uses it as one number. */
    private LinearForm withGlobalIds(LinearForm sum) {
        LinearForm form = sum;
        for (int d = 0; d < 3; d++) {
            long factor = form.factor(Domain.LOCAL_ID + d);
            long grouped = Math.multiplyExact(factor, range.local().get(d));
            if (factor != 0 && form.factor(Domain.GROUP_ID + d) == grouped) {
                form = form.plus(factor, LinearForm.ofUnknown(Domain.GLOBAL_ID + d))
                        .plus(-factor, LinearForm.ofUnknown(Domain.LOCAL_ID + d))
                        .plus(-grouped, LinearForm.ofUnknown(Domain.GROUP_ID + d));
            }
        }
        return form;
    }
}
