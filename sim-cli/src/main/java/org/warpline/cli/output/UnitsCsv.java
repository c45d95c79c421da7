package org.warpline.cli.output;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.warpline.cli.files.Journal;
import org.warpline.cli.files.TextWriter;
import org.warpline.statistics.LaunchStatistics;
import org.warpline.statistics.UnitStatistics;

/**
 * Writes {@code units.csv}: a row for each hardware unit in each launch. The columns are those of
 * all kinds of unit, and a cell is blank where its kind has no such counter.
 */
final class UnitsCsv {
  static final String NAME = "units.csv";

  private final TextWriter csv;
  private final Set<String> columns = new LinkedHashSet<>();

  UnitsCsv(Journal journal) throws IOException {
    csv = journal.append(NAME).put("launch,kernel,unit,index");
  }

  void add(long index, LaunchStatistics launch) throws IOException {
    if (launch.units().isEmpty()) {
      return;
    }
    if (columns.isEmpty()) {
      finishHeader(launch);
    }
    String start = index + "," + TextWriter.csvCell(launch.kernel()) + ",";
    for (UnitStatistics unit : launch.units()) {
      csv.put(start).put(unit.kind()).put(',').number(unit.index());
      Map<String, Long> counters = unit.counters();
      for (String column : columns) {
        csv.put(',');
        Long value = counters.get(column);
        if (value != null) {
          csv.number(value);
        }
      }
      csv.put('\n');
    }
  }

  /** Every launch lists the same units. */
  private void finishHeader(LaunchStatistics launch) throws IOException {
    launch.units().forEach(unit -> columns.addAll(unit.counters().keySet()));
    for (String column : columns) {
      csv.put(',').cell(column);
    }
    csv.put('\n');
  }

  void finish() throws IOException {
    if (columns.isEmpty()) {
      csv.put('\n');
    }
  }
}
