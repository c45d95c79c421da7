package org.warpline.ptx.parse;

import org.warpline.ptx.text.InputException;

/** Cuts PTX into tokens, one at a time, making a string only of those whose text is asked for. */
final class Lexer {
  private static final int QUOTED_LENGTH = 60;

  private final String file;
  private final String source;
  private int position;
  private int positionLine = 1;

  private Token token = Token.END;
  private int start;
  private int line = 1;
  private int previousEnd;
  private int previousLine = 1;

  Lexer(String file, String source) {
    this.file = file;
    this.source = source;
    advance();
  }

  Token token() {
    return token;
  }

  int line() {
    return line;
  }

  /** The token's offset in the source. */
  int start() {
    return start;
  }

  String text() {
    return source.substring(start, position);
  }

  void appendTextTo(StringBuilder builder) {
    builder.append(source, start, position);
  }

  boolean is(char sign) {
    return token == Token.SIGN && position == start + 1 && source.charAt(start) == sign;
  }

  boolean is(String text) {
    return position - start == text.length() && source.startsWith(text, start);
  }

  /** Whether the token after this one is a name, as in {@code !p} or {@code -a}. */
  boolean precedesName() {
    int next = position;
    while (Character.isWhitespace(at(next))) {
      next++;
    }
    return startsName(next) && !source.startsWith(Expressions.WARP_SIZE, next);
  }

  /** The source from an offset to the end of the last token taken, as one tidy line. */
  String statementFrom(int offset) {
    StringBuilder text = new StringBuilder(previousEnd - offset);
    boolean gap = false;
    for (int i = offset; i < previousEnd; i++) {
      char c = source.charAt(i);
      if (c == '/' && (at(i + 1) == '/' || at(i + 1) == '*')) {
        i = commentEnd(i) - 1;
        gap = true;
      } else if (c <= ' ') {
        gap = true;
      } else {
        if (gap) {
          text.append(' ');
        }
        text.append(c);
        gap = false;
      }
    }
    return text.toString();
  }

  /** Goes on at the next line that starts with {@code prefix}, or at the end. */
  void skipToLineStarting(String prefix) {
    do {
      position = lineEnd(position);
      while (position < source.length() && at(position) <= ' ') {
        positionLine += at(position++) == '\n' ? 1 : 0;
      }
    } while (position < source.length() && !source.startsWith(prefix, position));
    advance();
  }

  /** A mistake at this token. */
  InputException error(String reason) {
    return error(line, reason);
  }

  InputException error(int errorLine, String reason) {
    // Whatever is wrong with the last word of an unfinished statement, that is the likely cause.
    boolean unfinished =
        position >= source.length() - 1 && errorLine >= previousLine && endsUnfinished();
    return new InputException(
        file, errorLine, unfinished ? reason + " (the file ends here; is it cut short?)" : reason);
  }

  private boolean endsUnfinished() {
    String text = source.stripTrailing();
    return !text.isEmpty() && !text.endsWith("}") && !text.endsWith(";");
  }

  /** Says that this token is not what the grammar wants. */
  InputException expected(String wanted) {
    if (token == Token.END) {
      return new InputException(
          file, previousLine, "expected " + wanted + ", but the file ends; is it cut short?");
    }
    String found = source.substring(start, Math.min(position, start + QUOTED_LENGTH));
    // A missing terminator belongs to the line before the token that shows it.
    int blamed = wanted.contains("';'") ? previousLine : line;
    return error(blamed, "expected " + wanted + ", but found '" + found + "'");
  }

  boolean accept(char sign) {
    boolean present = is(sign);
    if (present) {
      advance();
    }
    return present;
  }

  boolean accept(String text) {
    boolean present = is(text);
    if (present) {
      advance();
    }
    return present;
  }

  void expect(char sign) {
    if (!accept(sign)) {
      throw expected("'" + sign + "'");
    }
  }

  /** Takes a token of this kind and gives its text; {@code wanted} describes it in the error. */
  String take(Token kind, String wanted) {
    if (token != kind) {
      throw expected(wanted);
    }
    String text = kind == Token.STRING ? unquoted() : text();
    advance();
    return text;
  }

  void advance() {
    previousEnd = position;
    previousLine = line;
    skipBlanks();
    start = position;
    line = positionLine;
    char c = at(position);
    if (position >= source.length()) {
      token = Token.END;
    } else if (startsName(position)) {
      token = Token.NAME;
      position = wordEnd(position + 1);
    } else if (isDigit(c) || (c == '.' && startsFraction())) {
      scanNumber();
    } else if (c == '.' && isWordPart(at(position + 1))) {
      token = Token.DOTTED;
      position = wordEnd(position + 1);
      while (at(position) == ':' && at(position + 1) == ':') {
        position = wordEnd(position + 2);
      }
    } else if (c == '"') {
      scanString();
    } else {
      scanSign(c);
    }
  }

  private void skipBlanks() {
    while (position < source.length()) {
      char c = source.charAt(position);
      if (c <= ' ' && (c == 0 || Character.isWhitespace(c))) {
        positionLine += c == '\n' ? 1 : 0;
        position++;
      } else if (c == '/' && (at(position + 1) == '/' || at(position + 1) == '*')) {
        for (int end = commentEnd(position); position < end; position++) {
          positionLine += source.charAt(position) == '\n' ? 1 : 0;
        }
      } else if ((c == '#' && isLineMarker()) || (c == '@' && at(position + 1) == '@')) {
        position = lineEnd(position);
      } else {
        return;
      }
    }
  }

  /** Whether a preprocessor has left a {@code #line 1} or {@code # 1} here. */
  private boolean isLineMarker() {
    return source.startsWith("#line", position) || isDigit(at(position + 2));
  }

  private int commentEnd(int from) {
    if (at(from + 1) == '/') {
      return lineEnd(from);
    }
    int close = source.indexOf("*/", from + 2);
    if (close < 0) {
      throw error(positionLine, "this comment is never closed");
    }
    return close + 2;
  }

  private int lineEnd(int from) {
    int end = source.indexOf('\n', from);
    return end < 0 ? source.length() : end;
  }

  /** Tells {@code .5} from the modifier in {@code tex.2d}. */
  private boolean startsFraction() {
    if (!isDigit(at(position + 1)) || (position > 0 && isWordPart(at(position - 1)))) {
      return false;
    }
    int end = position + 1;
    while (isDigit(at(end))) {
      end++;
    }
    return !isWordPart(at(end)) || (at(end) | ' ') == 'e';
  }

  private void scanNumber() {
    token = Token.NUMBER;
    boolean hexadecimal = at(position) == '0' && "xXfFdD".indexOf(at(position + 1)) >= 0;
    position = wordEnd(position);
    if (hexadecimal) {
      return;
    }
    if (at(position) == '.') {
      position = wordEnd(position + 1);
    }
    if ((at(position - 1) | ' ') == 'e' && (at(position) == '+' || at(position) == '-')) {
      position = wordEnd(position + 1);
    }
  }

  private void scanString() {
    token = Token.STRING;
    for (position++; at(position) != '"'; position++) {
      if (at(position) == '\\' && at(position + 1) == '\\') {
        position++;
      } else if (position >= source.length() || at(position) == '\n') {
        throw error("this string is never closed");
      }
    }
    position++;
  }

  /** Undoes the escapes that compilers write in paths: a doubled backslash, and octal UTF-8. */
  private String unquoted() {
    String text = source.substring(start + 1, position - 1);
    return text.indexOf('\\') < 0 ? text : Literals.unescaped(text);
  }

  private void scanSign(char c) {
    if (c == '#') {
      throw error("preprocessor directives are not PTX; run the file through cpp first");
    }
    if (",;:[]{}()<>=+-*/%!~&|^?@".indexOf(c) < 0) {
      String shown = c > ' ' && c < 0x7F ? "'" + c + "'" : String.format("U+%04X", (int) c);
      throw error("the character " + shown + " cannot stand here");
    }
    token = Token.SIGN;
    char next = at(++position);
    if ((next == c && "<>&|".indexOf(c) >= 0) || (next == '=' && "<>=!".indexOf(c) >= 0)) {
      position++;
    }
  }

  private boolean startsName(int offset) {
    char c = at(offset);
    return c == '%' ? isWordPart(at(offset + 1)) : isWordPart(c) && !isDigit(c);
  }

  private int wordEnd(int from) {
    int end = from;
    while (isWordPart(at(end))) {
      end++;
    }
    return end;
  }

  private char at(int offset) {
    return offset < source.length() ? source.charAt(offset) : 0;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z') || isDigit(c) || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
  }
}
