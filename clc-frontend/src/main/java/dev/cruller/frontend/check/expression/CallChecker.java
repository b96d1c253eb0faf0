package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.builtin.BuiltIn;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks calls. A program's own functions overload the built-in ones of their name. */
public final class CallChecker {
    private static final int CANDIDATES_SHOWN = 6;

    private final ExpressionContext context;
    private final Map<String, List<BuiltIn>> available = new HashMap<>();

    CallChecker(ExpressionContext context) {
        this.context = context;
    }

    Term check(Expression.Call call) {
        if (!(ExpressionChecker.withoutParentheses(call.callee()) instanceof Expression.Name callee)) {
            return callValue(call);
        }
        String name = callee.name();
        NameBinding binding = context.scopes().find(name);
        if (binding instanceof NameBinding.Functions functions) {
            return resolve(name, functions.overloads(), arguments(call), call.location());
        }
        if (binding != null) {
            return callValue(call);
        }
        ClangAtomic atomic = ClangAtomic.named(name);
        if (atomic != null) {
            return new ClangAtomicCall(context, name, atomic, call).check();
        }
        Term special = BuiltIns.isFromClang(name)
                ? new ClangBuiltIns(context, name, call).check()
                : new GenericBuiltIns(context, name, call).check();
        return special != null ? special : builtIn(name, arguments(call), call.location());
    }

    private Expr callValue(Expression.Call call) {
        Term callee = context.expressions().term(call.callee());
        if (!(callee.type() instanceof BlockType)) {
            throw context.failure(call.location(), "cannot call '" + callee.type() + "', which is no function");
        }
        return new BlockCalls(context, call).callBlock((Expr) callee);
    }

    List<Expr> arguments(Expression.Call call) {
        List<Expr> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            arguments.add(context.expressions().value(argument));
        }
        return arguments;
    }

    /** The arguments of a call that must have so many. */
    List<Expr> arguments(String name, Expression.Call call, int count) {
        requireCount(name, count, call.arguments().size(), call.location());
        return arguments(call);
    }

    public void requireCount(String name, int expected, int actual, Location location) {
        if (actual != expected) {
            throw context.failure(
                    location,
                    "too " + (actual < expected ? "few" : "many") + " arguments to '" + name + "': expected " + expected
                            + ", got " + actual);
        }
    }

    /** Calls a function of the library. */
    Expr builtIn(String name, List<Expr> arguments, Location location) {
        if (builtIns(name).isEmpty()) {
            String reason = context.builtIns().overloads(name).isEmpty()
                    ? ""
                    : ": the built-in function needs a later -cl-std, or a feature that the device lacks";
            throw context.failure(location, "call to undeclared function '" + name + "'" + reason);
        }
        return resolve(name, List.of(), arguments, location);
    }

    private List<BuiltIn> builtIns(String name) {
        List<BuiltIn> overloads = available.get(name);
        if (overloads == null) {
            overloads = new ArrayList<>();
            Dialect dialect = context.dialect();
            for (BuiltIn overload : context.builtIns().overloads(name)) {
                if (context.isLibrary()
                        || overload.isAvailable(dialect.version().number(), dialect::has)) {
                    overloads.add(overload);
                }
            }
            available.put(name, overloads);
        }
        return overloads;
    }

    private Expr resolve(String name, List<FunctionSymbol> own, List<Expr> arguments, Location location) {
        List<BuiltIn> library = builtIns(name);
        if (library.isEmpty() && own.size() == 1) {
            return call(own.getFirst(), arguments, location);
        }
        List<List<CType>> signatures = new ArrayList<>();
        for (FunctionSymbol function : own) {
            signatures.add(function.type().parameters());
        }
        for (BuiltIn function : library) {
            signatures.add(function.parameters());
        }
        List<Integer> best = Overloads.best(signatures, arguments);
        if (best.isEmpty()) {
            throw unresolved("no matching function for the call '", name, arguments, signatures, location);
        }
        int chosen = best.getFirst();
        if (best.size() > 1) {
            boolean ownWins = chosen < own.size() && best.get(1) >= own.size();
            if (!ownWins) {
                List<List<CType>> tied = new ArrayList<>();
                for (int index : best) {
                    tied.add(signatures.get(index));
                }
                throw unresolved("ambiguous call '", name, arguments, tied, location);
            }
            boolean onlyRedeclares = own.get(chosen).isOverloadable()
                    && own.get(chosen).body() == null
                    && signatures.get(chosen).equals(signatures.get(best.get(1)));
            chosen = onlyRedeclares ? best.get(1) : chosen;
        }
        if (chosen < own.size()) {
            return call(own.get(chosen), arguments, location);
        }
        BuiltIn callee = library.get(chosen - own.size());
        return new Expr.BuiltInCall(callee, convert(name, arguments, callee.parameters(), location), location);
    }

    private CheckFailure unresolved(
            String problem, String name, List<Expr> arguments, List<List<CType>> candidates, Location location) {
        List<CType> types = new ArrayList<>();
        for (Expr argument : arguments) {
            types.add(argument.type());
        }
        CheckFailure failure = context.failure(location, problem + spell(name, types) + "'");
        for (List<CType> candidate : candidates.subList(0, Math.min(candidates.size(), CANDIDATES_SHOWN))) {
            context.note(Location.NONE, "candidate: " + spell(name, candidate));
        }
        if (candidates.size() > CANDIDATES_SHOWN) {
            context.note(Location.NONE, "and " + (candidates.size() - CANDIDATES_SHOWN) + " more");
        }
        return failure;
    }

    private static String spell(String name, List<CType> parameters) {
        return name + new FunctionType(VoidType.VOID, parameters).parameterList();
    }

    Expr call(FunctionSymbol callee, List<Expr> arguments, Location location) {
        FunctionType type = callee.type();
        requireCount(callee.name(), type.parameters().size(), arguments.size(), location);
        if (type.result() != VoidType.VOID) {
            context.requireObjectType(type.result(), location);
        }
        FunctionSymbol caller = context.function();
        if (caller != null && context.expressions().isEvaluated()) {
            context.callGraph().add(caller, callee, location);
        }
        return new Expr.Call(callee, convert(callee.name(), arguments, type.parameters(), location), location);
    }

    List<Expr> convert(String name, List<Expr> arguments, List<CType> parameters, Location location) {
        List<Expr> converted = new ArrayList<>(arguments);
        for (int i = 0; i < arguments.size(); i++) {
            if (!arguments.get(i).type().equals(parameters.get(i))) {
                String purpose = "in argument " + (i + 1) + " of '" + name + "'";
                converted.set(i, context.conversions().assign(arguments.get(i), parameters.get(i), purpose, location));
            }
        }
        return converted;
    }
}
