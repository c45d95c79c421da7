package org.warpline.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.warpline.ptx.text.InputException;

/**
 * Flattens TOML text into dotted keys. Jackson does the parsing, as it starts in a third of tomlj's
 * time.
 */
final class TomlText {
  private static final TomlFactory FACTORY = new TomlFactory();

  private TomlText() {}

  /** The values by lower-case dotted key: each a Long, Double, Boolean, String or List of those. */
  static Map<String, Object> parse(String file, String text) {
    Map<String, Object> values = new LinkedHashMap<>();
    try (JsonParser parser = FACTORY.createParser(text + "\n")) {
      parser.nextToken();
      readTable(parser, "", values);
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      String reason = e.getOriginalMessage();
      int line = place == null ? 0 : place.getLineNr();
      if (reason.startsWith("Duplicate key")) {
        line = previousContentLine(text, line);
      } else if (reason.startsWith("Unknown token") || reason.startsWith("Unexpected token")) {
        reason +=
            "; lines read [section] or key = value, with text in quotes" + lookalike(text, line);
      }
      throw new InputException(
          file, (int) Math.min(line, text.lines().count()), "not valid TOML: " + reason, e);
    } catch (IOException e) {
      throw new InputException(file, 0, "not valid TOML: " + e.getMessage(), e);
    }
    return values;
  }

  /** Names a no-break space or a curly quote, as text pasted from a page has them. */
  private static String lookalike(String text, int line) {
    String content = text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
    return content
        .codePoints()
        .takeWhile(character -> character != '#')
        .filter(character -> character > '~')
        .mapToObj(character -> ", and this one has the character " + Character.getName(character))
        .findFirst()
        .orElse("");
  }

  /**
   * The line that sets a key, from 1, or 0. The parser keeps no places, so errors search for them.
   */
  static int lineOf(String text, String key) {
    String section = "";
    int number = 0;
    for (String line : text.split("\n", -1)) {
      number++;
      String bare = line.replaceAll("#.*|[\\s\"']", "").toLowerCase(Locale.ROOT);
      int equals = bare.indexOf('=');
      if (equals > 0) {
        String name = section + bare.substring(0, equals);
        if (key.equals(name) || key.startsWith(name + ".")) {
          return number;
        }
      } else if (bare.startsWith("[")) {
        section = bare.replaceAll("[\\[\\]]", "") + ".";
        if (section.equals(key + ".")) {
          return number;
        }
      }
    }
    return 0;
  }

  /** The parser notices a duplicate only on reaching the token after it. */
  private static int previousContentLine(String text, int line) {
    List<String> lines = text.lines().toList();
    for (int i = Math.min(line - 1, lines.size()); i > 0; i--) {
      if (!lines.get(i - 1).replaceAll("#.*", "").isBlank()) {
        return i;
      }
    }
    return line;
  }

  private static void readTable(JsonParser parser, String prefix, Map<String, Object> values)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = prefix + parser.currentName().toLowerCase(Locale.ROOT);
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        readTable(parser, key + ".", values);
      } else {
        values.put(key, readValue(parser));
      }
    }
  }

  private static Object readValue(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_ARRAY:
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(parser));
        }
        return items;
      case START_OBJECT:
        parser.skipChildren();
        return "{...}";
      case VALUE_NUMBER_INT:
        return parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
            ? parser.getText()
            : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT:
        return parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE:
        return parser.getBooleanValue();
      default:
        return parser.getText();
    }
  }
}
