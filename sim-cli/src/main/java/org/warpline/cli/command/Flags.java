package org.warpline.cli.command;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.warpline.ptx.input.Suggestions;
import org.warpline.ptx.text.InputException;

/** Declares and reads long options, with the same messages in every command. */
public final class Flags {
  private Flags() {}

  /** An option without a value. */
  public static Option flag(String name, String meaning) {
    return new Option(null, name, false, meaning);
  }

  /** An option with one value, shown in help as {@code placeholder}. */
  public static Option valued(String name, String placeholder, String meaning) {
    Option option = new Option(null, name, true, meaning);
    option.setArgName(placeholder);
    return option;
  }

  /** The command's options, with {@code --help}. */
  public static Options of(Command command) {
    return command.options().addOption("h", "help", false, "shows this text");
  }

  public static CommandLine parse(Command command, String[] words) {
    Options options = of(command);
    try {
      CommandLine line =
          DefaultParser.builder()
              .setAllowPartialMatching(false)
              .setStripLeadingAndTrailingQuotes(false)
              .get()
              .parse(options, words, command.stopsAtFirstWord());
      // Where options stop at the first word, the parser takes an unknown one for that word.
      String first = line.getArgList().isEmpty() ? "" : line.getArgList().get(0);
      int place = words.length - line.getArgList().size();
      if (command.stopsAtFirstWord()
          && first.startsWith("-")
          && (place == 0 || !words[place - 1].equals("--"))) {
        throw new UnrecognizedOptionException("unknown option", first);
      }
      for (Option option : line.getOptions()) {
        if ("".equals(option.getValue())) { // as from a shell variable that is not set
          throw new MissingArgumentException(option);
        }
      }
      return line;
    } catch (UnrecognizedOptionException unknown) {
      String advice = Suggestions.didYouMean(unknown.getOption().split("=", -1)[0], names(options));
      throw new InputException("", 0, "unknown option " + unknown.getOption() + advice, unknown);
    } catch (MissingArgumentException missing) {
      Option option = missing.getOption();
      String cause = "--" + option.getLongOpt() + " needs a value: " + option.getArgName();
      throw new InputException("", 0, cause, missing);
    } catch (ParseException other) {
      throw new InputException("", 0, String.valueOf(other.getMessage()), other);
    }
  }

  /** Each option as it is typed, such as {@code --out}. */
  public static List<String> names(Options options) {
    List<String> names = new ArrayList<>();
    for (Option option : options.getOptions()) {
      names.add("--" + option.getLongOpt());
    }
    return names;
  }

  /** The values of a repeatable option, in order. */
  public static List<String> all(CommandLine line, String name) {
    String[] values = line.getOptionValues(name);
    return values == null ? List.of() : List.of(values);
  }

  /** The value of an option; of several the last wins, so that a script can add to a line. */
  public static String text(CommandLine line, String name, String absent) {
    List<String> values = all(line, name);
    return values.isEmpty() ? absent : values.get(values.size() - 1);
  }

  public static long integer(CommandLine line, String name, long min, long max, long absent) {
    if (!line.hasOption(name)) {
      return absent;
    }
    String text = text(line, name, "");
    long value;
    try {
      value = new BigDecimal(text.replace("_", "")).longValueExact();
    } catch (NumberFormatException | ArithmeticException notWhole) {
      value = min - 1;
    }
    if (value < min || value > max) {
      String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
      throw new InputException(
          "--" + name + " must be a whole number " + range + ", not '" + text + "'");
    }
    return value;
  }

  /** The values of a repeatable {@code KEY=VALUE} option, in order. */
  public static List<Map.Entry<String, String>> pairs(CommandLine line, String name, String form) {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    for (String pair : all(line, name)) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        throw new InputException("--" + name + " needs " + form + ", not '" + pair + "'");
      }
      pairs.add(Map.entry(pair.substring(0, equals).strip(), pair.substring(equals + 1)));
    }
    return pairs;
  }
}
