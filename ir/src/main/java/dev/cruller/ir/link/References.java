package dev.cruller.ir.link;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Demangler;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.Diagnostics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Follows calls and addresses from some roots, and checks each reference on the way. */
final class References {
    private final SymbolTable symbols;
    private final boolean mayImport;
    private final Diagnostics diagnostics;
    private final Set<Function> functions = new LinkedHashSet<>();
    private final Set<Function> callers = new HashSet<>();
    private final Set<Variable> seenVariables = new HashSet<>();
    private final List<Variable> variables = new ArrayList<>();
    private final Set<String> reported = new HashSet<>();
    private boolean isAnyRedirected;

    References(SymbolTable symbols, boolean mayImport, Diagnostics diagnostics) {
        this.symbols = symbols;
        this.mayImport = mayImport;
        this.diagnostics = diagnostics;
    }

    /** The unit of all that the roots reach. Its references have not been redirected yet. */
    Unit collect(Set<Function> rootFunctions, Set<Variable> rootVariables, List<KernelSignature> kernels) {
        for (Variable variable : rootVariables) {
            visit(variable, variable.location());
        }
        for (Function function : rootFunctions) {
            visit(function);
        }
        for (int i = 0; i < variables.size(); i++) {
            for (Variable.Relocation relocation : variables.get(i).relocations()) {
                visit(relocation.target(), variables.get(i).location());
            }
        }
        return new Unit(List.copyOf(functions), List.copyOf(variables), kernels);
    }

    /** Whether some reference names another symbol than the one it stands for. */
    boolean isAnyRedirected() {
        return isAnyRedirected;
    }

    private void visit(Function function) {
        if (!functions.add(function)) {
            return;
        }
        callers.add(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                visit(instruction.operands(), instruction.location());
                if (instruction.detail() instanceof Detail.Callee callee
                        && callee.function().linkage() != Linkage.BUILT_IN) {
                    call(callee.function(), instruction.location());
                }
            }
            if (block.isTerminated()) {
                visit(block.terminator());
            }
        }
        callers.remove(function);
    }

    private void visit(Terminator terminator) {
        for (Edge edge : terminator.edges()) {
            visit(edge.arguments(), terminator.location());
        }
        if (terminator instanceof Terminator.Return leave) {
            visit(leave.values(), terminator.location());
        }
    }

    private void visit(List<Value> values, Location use) {
        for (Value value : values) {
            if (value instanceof Address address) {
                visit(address.variable(), use);
            }
        }
    }

    private void call(Function declared, Location use) {
        Function callee = symbols.definitionOf(declared);
        isAnyRedirected |= callee != declared;
        if (callee.linkage() == Linkage.IMPORTED && !mayImport) {
            report(use, "function '" + Demangler.demangle(callee.name()) + "' is not defined");
        } else if (!callee.parameters().equals(declared.parameters())
                || !callee.results().equals(declared.results())) {
            reportMismatch(callee.name(), use, callee.location());
        } else if (callers.contains(callee)) {
            report(use, "recursion is not allowed: '" + Demangler.demangle(callee.name()) + "' comes to call itself");
        } else {
            visit(callee);
        }
    }

    private void visit(Variable declared, Location use) {
        boolean isStatic = declared.space() == Space.GLOBAL || declared.space() == Space.CONSTANT;
        if (!isStatic || declared.linkage() == Linkage.BUILT_IN) {
            return;
        }
        Variable variable = symbols.definitionOf(declared);
        isAnyRedirected |= variable != declared;
        if (variable.linkage() == Linkage.IMPORTED && !mayImport) {
            report(use, "variable '" + variable.name() + "' is not defined");
        } else if (variable.space() != declared.space()) {
            reportMismatch(variable.name(), use, variable.location());
        } else if (seenVariables.add(variable)) {
            variables.add(variable);
        }
    }

    private void reportMismatch(String name, Location use, Location definition) {
        if (report(use, "the declaration of '" + name + "' does not match its definition")) {
            diagnostics.note(definition, "the definition is here");
        }
    }

    private boolean report(Location use, String message) {
        boolean isNew = reported.add(message);
        if (isNew) {
            diagnostics.error(use, message);
        }
        return isNew;
    }
}
