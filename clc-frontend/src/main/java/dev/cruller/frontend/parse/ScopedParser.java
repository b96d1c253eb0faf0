package dev.cruller.frontend.parse;

import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.build.Diagnostics;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** The generated parser, made to follow scopes and declarations for the token stream, and to bound its own depth. */
final class ScopedParser extends OpenClC {
    private final TypeNames typeNames;
    private final Diagnostics diagnostics;
    private final SyntaxErrors errors;
    private int depth;

    ScopedParser(LexemeStream tokens, TypeNames typeNames, Diagnostics diagnostics) {
        super(tokens);
        this.typeNames = typeNames;
        this.diagnostics = diagnostics;
        setBuildParseTree(false);
        removeErrorListeners();
        errors = new SyntaxErrors(tokens, diagnostics);
        setErrorHandler(errors);
        // The one conflict is the dangling else, which SLL decides as C does. Full LL would find nothing more.
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    /** Whether there has been a syntax error, after which rules may lack their parts. */
    boolean hasFailed() {
        return errors.hasReported();
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
        super.enterRule(rule, state, ruleIndex);
        if (++depth > Limits.TREE_DEPTH) {
            throw TreeBuilder.tooDeep(rule.start, diagnostics);
        }
        if (opensScope(rule)) {
            typeNames.enterScope();
        }
        if (rule instanceof BlockContext && rule.parent instanceof DeclarationContext function) {
            declareParameters(function.first);
        } else if (rule instanceof BlockContext && rule.parent instanceof PrimaryContext literal) {
            declareParameters(literal.function);
            declareParameters(literal.signature);
        }
    }

    @Override
    public void exitRule() {
        // Any look at a token may abort the build, and leave a rule half entered.
        if (diagnostics.isAborted()) {
            return;
        }
        ParserRuleContext rule = getContext();
        if (opensScope(rule)) {
            typeNames.leaveScope();
        } else if (rule instanceof EnumeratorContext enumerator && enumerator.id != null) {
            typeNames.declare(Lexeme.of(enumerator.id.start).token().text(), false);
        } else if (rule instanceof DeclaratorContext declarator) {
            ParserRuleContext owner =
                    rule.getParent() instanceof ItemContext item ? item.getParent() : rule.getParent();
            if (owner instanceof DeclarationContext declaration && !(owner.parent instanceof MembersContext)) {
                declare(declarator, isTypedef(declaration.base));
            } else if (owner instanceof ParameterContext) {
                declare(declarator, false);
            }
        }
        depth--;
        super.exitRule();
    }

    private static boolean opensScope(ParserRuleContext rule) {
        return rule instanceof BlockContext || rule instanceof ForStatementContext || rule instanceof ParametersContext;
    }

    private void declare(@Nullable DeclaratorContext declarator, boolean asType) {
        for (DeclaratorContext part = declarator; part != null; part = part.inner) {
            if (part.id != null) {
                typeNames.declare(Lexeme.of(part.id.start).token().text(), asType);
            }
        }
    }

    private void declareParameters(@Nullable DeclaratorContext function) {
        for (DeclaratorContext part = function; part != null; part = part.inner) {
            declareParameters(part.function);
            for (SuffixContext suffix : part.suffixes) {
                declareParameters(suffix.function);
            }
        }
    }

    private void declareParameters(@Nullable ParametersContext parameters) {
        if (parameters != null) {
            for (ParameterContext parameter : parameters.list) {
                declare(parameter.rest, false);
            }
        }
    }

    private static boolean isTypedef(SpecifiersContext specifiers) {
        for (DecorationContext decoration : specifiers.decorations) {
            if (Lexeme.of(decoration.start).token().is("typedef")) {
                return true;
            }
        }
        return false;
    }
}
