package dev.cruller.backend.jvm;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Map;
import java.util.Objects;

/** Writes the bytecode of expressions. */
final class ExprWriter {
    private final CodeBuilder code;
    private final Map<Local, Integer> slots;

    ExprWriter(CodeBuilder code, Map<Local, Integer> slots) {
        this.code = code;
        this.slots = slots;
    }

    void store(Local local) {
        code.storeLocal(TypeKind.from(local.type()), slot(local));
    }

    private int slot(Local local) {
        return Objects.requireNonNull(slots.get(local));
    }

    void push(Expr expression) {
        switch (expression) {
            case Local local -> code.loadLocal(TypeKind.from(local.type()), slot(local));
            case Expr.Literal literal -> code.loadConstant(literal.value());
            case Expr.Compare _ -> pushChoice(expression, Exprs.literal(1), Exprs.literal(0));
            case Expr.Choose choose ->
                pushChoice(
                        choose.operands().get(0),
                        choose.operands().get(1),
                        choose.operands().get(2));
            case Expr.Apply apply -> {
                pushOperands(apply);
                code.with(instruction(apply.opcode()));
            }
            case Expr.Invoke invoke -> {
                pushOperands(invoke);
                boolean onInterface = invoke.opcode() == Opcode.INVOKEINTERFACE;
                code.invoke(invoke.opcode(), invoke.owner(), invoke.name(), descriptor(invoke), onInterface);
            }
            case Expr.Field field -> {
                pushOperands(field);
                Opcode get = field.operands().isEmpty() ? Opcode.GETSTATIC : Opcode.GETFIELD;
                code.fieldAccess(get, field.owner(), field.name(), field.type());
            }
            case Expr.Cast cast -> {
                pushOperands(cast);
                if (cast.isChecked()) {
                    code.checkcast(cast.type());
                }
            }
        }
    }

    void pushOperands(Expr expression) {
        for (Expr operand : expression.operands()) {
            push(operand);
        }
    }

    /** Jumps if the condition fails, and goes on if it holds. */
    void jumpUnless(Expr condition, Label target) {
        if (condition instanceof Expr.Compare compare) {
            pushOperands(compare);
            code.branch(opposite(compare.jump()), target);
        } else if (condition instanceof Expr.Choose both
                && Exprs.isLiteral(both.operands().get(2), 0)) {
            jumpUnless(both.operands().get(0), target);
            jumpUnless(both.operands().get(1), target);
        } else {
            push(condition);
            code.ifeq(target);
        }
    }

    private void pushChoice(Expr condition, Expr ifTrue, Expr ifFalse) {
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        jumpUnless(condition, otherwise);
        push(ifTrue);
        code.goto_(end).labelBinding(otherwise);
        push(ifFalse);
        code.labelBinding(end);
    }

    private static MethodTypeDesc descriptor(Expr.Invoke invoke) {
        int receivers = invoke.opcode() == Opcode.INVOKESTATIC ? 0 : 1;
        ClassDesc[] parameters = new ClassDesc[invoke.operands().size() - receivers];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = invoke.operands().get(receivers + i).type();
        }
        return MethodTypeDesc.of(invoke.type(), parameters);
    }

    private static CodeElement instruction(Opcode opcode) {
        return switch (opcode.kind()) {
            case CONVERT -> ConvertInstruction.of(opcode);
            case STACK -> StackInstruction.of(opcode);
            case ARRAY_LOAD -> ArrayLoadInstruction.of(opcode);
            case ARRAY_STORE -> ArrayStoreInstruction.of(opcode);
            default -> OperatorInstruction.of(opcode);
        };
    }

    private static Opcode opposite(Opcode jump) {
        return switch (jump) {
            case IFEQ -> Opcode.IFNE;
            case IFNE -> Opcode.IFEQ;
            case IFLT -> Opcode.IFGE;
            case IFLE -> Opcode.IFGT;
            case IF_ICMPEQ -> Opcode.IF_ICMPNE;
            case IF_ICMPNE -> Opcode.IF_ICMPEQ;
            case IF_ICMPLT -> Opcode.IF_ICMPGE;
            case IF_ICMPLE -> Opcode.IF_ICMPGT;
            default -> throw new IllegalArgumentException("no comparison uses " + jump);
        };
    }
}
