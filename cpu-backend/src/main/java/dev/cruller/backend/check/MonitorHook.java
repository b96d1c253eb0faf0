package dev.cruller.backend.check;

import static dev.cruller.ir.Type.F64;
import static dev.cruller.ir.Type.I32;
import static dev.cruller.ir.Type.I64;
import static dev.cruller.ir.Type.VOID;

import dev.cruller.ir.Builder;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.List;
import java.util.Locale;

/** The methods of the {@link Monitor} that instrumented code calls, each with its result and its operands. */
public enum MonitorHook implements Detail.Hook {
    READ(VOID, I32, I32, I32, I64, I64),
    READ_ATOMICALLY(VOID, I32, I32, I32, I64, I64),
    WRITE_ATOMICALLY(VOID, I32, I32, I32, I64, I64),
    WRITE(VOID, I32, I32, I32, I64, I32, I64),
    FILL(VOID, I32, I32, I32, I64, I32, I64),
    COPY(VOID, I32, I32, I32, I64, I32, I64, I64),
    READ_ALONE(VOID, I32, I32, I32, I64, I64),
    WRITE_ALONE(VOID, I32, I32, I32, I64, I64, I32),
    WATCHES_READS(I32, I32),
    WATCHES_WRITES(I32, I32),
    MISALIGNED(VOID, I32, I32, I32, I64),
    UNDERALIGNED(VOID, I32, I32, I32, I64),
    INDEX_OUTSIDE(VOID, I32, I32, I32, I64, I64, I32),
    READ_SHARED(VOID, I32, I32, I32, I64, I64),
    WRITE_SHARED(VOID, I32, I32, I32, I64, I64),
    ACCESS_IMAGE(VOID, I32, I32, I32, I32, I32, F64, F64, F64),
    FENCE_IMAGES(VOID, I32, I32),
    GIVE_UNIFORM(VOID, I32, I32, I32, I64, I64),
    ENTER_CALL(VOID, I32),
    LEAVE_CALL(VOID),

    FENCE(VOID, I32, I32, I32, I32),
    RELEASE(VOID, I32, I32, I64, I32, I32),
    ACQUIRE(VOID, I32, I32, I64, I32, I32),
    START_COPY(I64, I32, I32, I64, I32, I64, I32, I64, I64, I64),
    END_COPY(VOID, I32),
    AWAIT_COPIES(VOID, I32, I32, I64),

    IS_TAINTED(I32, I32),
    HAS_UNSET(I32, I32),
    LOAD_ORIGIN(I32, I32, I32, I32, I64, I32),
    LOAD_BITS(I64, I32, I32, I64, I32),
    STORE_ORIGIN(VOID, I32, I32, I32, I64, I64, I32, I64, I64),
    COPY_ORIGINS(VOID, I32, I32, I32, I32, I64, I32, I64, I64),
    USE_TAINTED(VOID, I32, I32, I32),
    PASS_ORIGIN(VOID, I32, I32, I64),
    TAKE_ORIGIN(I32, I32),
    TAKE_BITS(I64, I32),

    TRACE(VOID, I32, I32, I32, I64, I64),
    COUNT(VOID, I32, I64);

    private final Type result;

    @SuppressWarnings("ImmutableEnumChecker") // made by List.of
    private final List<Type> operands;

    MonitorHook(Type result, Type... operands) {
        this.result = result;
        this.operands = List.of(operands);
    }

    public Type result() {
        return result;
    }

    List<Type> operands() {
        return operands;
    }

    /** The name of the method. */
    @Override
    public String label() {
        String[] words = name().toLowerCase(Locale.ROOT).split("_", -1);
        StringBuilder method = new StringBuilder(words[0]);
        for (int i = 1; i < words.length; i++) {
            method.append(Character.toUpperCase(words[i].charAt(0))).append(words[i], 1, words[i].length());
        }
        return method.toString();
    }

    @Override
    public boolean perItem() {
        return this != IS_TAINTED && !isSteady() && this != ENTER_CALL && this != LEAVE_CALL;
    }

    /** Whether it asks something about an object that stays the same throughout a launch. */
    public boolean isSteady() {
        return this == WATCHES_READS || this == WATCHES_WRITES || this == HAS_UNSET;
    }

    @Override
    public boolean fits(Type given, List<Type> arguments) {
        return given == result && arguments.equals(operands);
    }

    public Value emit(Builder out, Value... arguments) {
        return out.emit(Op.HOOK, result, this, arguments);
    }
}
