package dev.rowsh.js.tree;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.CaseNode;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.OptionalExpression;
import com.oracle.js.parser.ir.ParameterNode;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import com.oracle.truffle.js.runtime.JSConfig;
import dev.rowsh.js.tree.JsNode.Binding;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsNode.Mark;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses JavaScript with the engine's own parser, and copies the result into {@link JsNode}s. That
 * parser is not public API, so {@code JsParserTest} pins its version and the trees that it gives.
 */
public final class JsParser extends NodeVisitor<LexicalContext> {
  private static final ScriptEnvironment LANGUAGE =
      ScriptEnvironment.builder()
          .ecmaScriptVersion(JSConfig.LatestECMAScriptVersion)
          .allowBigInt(true)
          .annexB(true)
          .classFields(true)
          .privateFieldsIn(true)
          .shebang(true)
          .build();

  private final String code;
  private final IdentityHashMap<Symbol, Binding> declared = new IdentityHashMap<>();
  private final Map<String, Binding> free = new HashMap<>();
  private final Set<Symbol> bare = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Node> open = new ArrayDeque<>();
  private JsNode current;

  private JsParser(String code) {
    super(new LexicalContext());
    this.code = code;
    current = new JsNode(Kind.OTHER, "", code, null);
  }

  /** The tree of a script, or null if it has a syntax error, which running it will report. */
  public static @Nullable JsNode script(String code) {
    try {
      JsParser copier = new JsParser(code);
      new Parser(LANGUAGE, Source.sourceFor("script", code), new ErrorManager.ThrowErrorManager())
          .parse()
          .accept(copier);
      return copier.current.child(0);
    } catch (ParserException e) {
      return null;
    }
  }

  /** The tree of what a function's {@code toString} gives, or null for a built-in or bound one. */
  public static @Nullable JsNode function(String source) {
    JsNode script = script("(" + source + ")");
    // A method, such as check(row) {...}, is only valid inside an object.
    script = script != null ? script : script("({" + source + "})");
    if (script == null) {
      return null;
    }
    JsNode value = script.last().last();
    value = value.is(Kind.OBJECT) ? value.last().last() : value;
    return value.is(Kind.FUNCTION) ? value : null;
  }

  @Override
  protected boolean enterDefault(Node node) {
    if (node instanceof VarNode declaration && !declaration.hasInit()) {
      Symbol symbol = symbolOf(declaration.getName().getName());
      // One case of a switch can be reached without the declarations of the case before.
      if (symbol != null && !declaration.isDestructuring() && !symbol.isDeclaredInSwitchBlock()) {
        bare.add(symbol);
      }
      return false;
    }
    Kind kind = kindOf(node);
    if (kind != null) {
      current = add(current, kind, textOf(node), node);
      open.push(node);
    }
    if (node instanceof Block && node.equals(lc.getCurrentFunction().getBody())) {
      declareParameters(lc.getCurrentFunction());
    }
    return true;
  }

  @Override
  protected Node leaveDefault(Node node) {
    if (!node.equals(open.peek())) {
      return node;
    }
    if (node instanceof AccessNode access) {
      add(current, Kind.STRING, access.getProperty(), node);
    } else if (node instanceof VarNode) {
      // The parser visits the value before the name.
      Collections.reverse(current.children);
    }
    open.pop();
    current = current.parent();
    return node;
  }

  // The parser itself turns patterns and defaults into declarations; this does so for plain names.
  private void declareParameters(FunctionNode function) {
    int position = 0;
    for (IdentNode name : function.getParameters()) {
      if (!name.isIgnoredParameter()) {
        JsNode declaration = add(current, Kind.DECLARE, "", name);
        add(declaration, Kind.NAME, name.getName(), name);
        add(declaration, Kind.ARGUMENT, name.isRestParameter() ? "..." : "" + position, name);
      }
      position++;
    }
  }

  private JsNode add(JsNode parent, Kind kind, String text, Node from) {
    JsNode node = new JsNode(kind, text, code, parent);
    node.start = from.getStart();
    node.end = Math.min(from.getFinish(), code.length());
    if (kind == Kind.NAME) {
      Symbol symbol = symbolOf(text);
      node.binding = bindingOf(text, symbol);
      node.binding.mentions().add(node);
      mark(node, Mark.VARIABLE, symbol != null && !symbol.isConst() && !symbol.isFunctionSelf());
      mark(node, Mark.SELF, symbol != null && symbol.isFunctionSelf());
      mark(node, Mark.DECLARED_BARE, bare.contains(symbol));
    } else if (from instanceof OptionalExpression link) {
      mark(node, Mark.OPTIONAL, link.isOptional());
      mark(node, Mark.CHAINED, link.isOptionalChain());
    }
    mark(node, Mark.BREAK, from instanceof BreakNode jump && jump.getLabelName() == null);
    mark(node, Mark.DEFAULT, from instanceof CaseNode label && label.getTest() == null);
    mark(node, Mark.DECLARES, from instanceof ForNode loop && loop.hasPerIterationScope());
    mark(node, Mark.UNUSUAL, isUnusual(from));
    parent.children.add(node);
    return node;
  }

  private static void mark(JsNode node, Mark mark, boolean applies) {
    if (applies) {
      node.marks.add(mark);
    }
  }

  private static boolean isUnusual(Node node) {
    if (node instanceof LiteralNode<?> literal) {
      return literal.isArray()
          ? literal.getElementExpressions().stream().anyMatch(Objects::isNull)
          : literal.getValue() instanceof BigInteger;
    }
    return node instanceof FunctionNode function && (function.isAsync() || function.isGenerator());
  }

  private @Nullable Symbol symbolOf(String name) {
    Symbol found = null;
    for (Iterator<Block> blocks = lc.getBlocks(); blocks.hasNext(); ) {
      Block block = blocks.next();
      Symbol symbol = block.getExistingSymbol(name);
      if (found != null) {
        // In (r = {}) => { var r }, the variable starts with the parameter's value.
        found = symbol != null && found.isVar() && block.isParameterBlock() ? symbol : found;
        break;
      }
      // A var is also listed in each block between its statement and its function.
      found =
          symbol == null || (symbol.isVarRedeclaredHere() && !block.isFunctionBody())
              ? null
              : symbol;
    }
    return found;
  }

  private Binding bindingOf(String name, @Nullable Symbol found) {
    Binding fresh = new Binding(found == null, new ArrayList<>());
    Binding known =
        found == null ? free.putIfAbsent(name, fresh) : declared.putIfAbsent(found, fresh);
    return known == null ? fresh : known;
  }

  /** Null for a wrapper, whose children take its place. */
  private static @Nullable Kind kindOf(Node node) {
    if (node instanceof LiteralNode<?> literal) {
      return literal.isArray() ? Kind.ARRAY : literal.isString() ? Kind.STRING : Kind.LITERAL;
    }
    return switch (node.getClass().getSimpleName()) {
      case "JoinPredecessorExpression", "BlockStatement", "ClassElement" -> null;
      case "Block" ->
          ((Block) node).isFunctionBody() || ((Block) node).isParameterBlock() ? null : Kind.BLOCK;
      case "FunctionNode" -> Kind.FUNCTION;
      case "ParameterNode" -> Kind.ARGUMENT;
      case "IdentNode" -> ((IdentNode) node).isPropertyName() ? Kind.STRING : Kind.NAME;
      case "UntaggedTemplateLiteralNode" -> Kind.TEMPLATE;
      case "ObjectNode" -> Kind.OBJECT;
      case "PropertyNode" -> Kind.PROPERTY;
      case "AccessNode", "IndexNode" -> Kind.MEMBER;
      case "CallNode" -> ((CallNode) node).isNew() ? Kind.NEW : Kind.CALL;
      case "UnaryNode", "BinaryNode" -> kindOfOperator(node);
      case "TernaryNode" -> Kind.CONDITIONAL;
      case "VarNode" -> Kind.DECLARE;
      case "ExpressionStatement" -> Kind.STATEMENT;
      case "ReturnNode" -> Kind.RETURN;
      case "ThrowNode" -> Kind.THROW;
      case "IfNode" -> Kind.IF;
      case "SwitchNode" -> Kind.SWITCH;
      case "CaseNode" -> Kind.CASE;
      case "WhileNode" -> Kind.LOOP;
      case "ForNode" -> ((ForNode) node).isForInOrOf() ? Kind.FOR_EACH : Kind.LOOP;
      case "WithNode" -> Kind.WITH;
      default -> Kind.OTHER;
    };
  }

  private static @Nullable Kind kindOfOperator(Node node) {
    TokenType operator = node.tokenType();
    if (operator == TokenType.NEW) {
      return null;
    } else if (operator == TokenType.ASSIGN_INIT) {
      return Kind.DECLARE;
    } else if (operator == TokenType.YIELD || operator == TokenType.YIELD_STAR) {
      return Kind.YIELD;
    } else if (operator.name().startsWith("SPREAD")) {
      return Kind.SPREAD;
    }
    return node.isAssignment() ? Kind.ASSIGN : node instanceof UnaryNode ? Kind.UNARY : Kind.BINARY;
  }

  private static String textOf(Node node) {
    if (node instanceof IdentNode name) {
      return name.getName();
    } else if (node instanceof LiteralNode<?> literal) {
      return literal.isArray() ? "" : String.valueOf(literal.getValue());
    } else if (node instanceof ParameterNode argument) {
      return argument.isRestParameter() ? "..." : "" + argument.getIndex();
    } else if (node instanceof ForNode loop) {
      return loop.isForOf() ? "of" : "";
    } else if (node instanceof CallNode call) {
      return call.isOptional() ? "?." : "";
    } else if (node instanceof UnaryNode && node.isAssignment()) {
      return node.tokenType().name().startsWith("INC") ? "++" : "--";
    }
    String operator =
        node instanceof UnaryNode || node instanceof BinaryNode ? node.tokenType().getName() : null;
    return operator == null ? "" : operator;
  }
}
