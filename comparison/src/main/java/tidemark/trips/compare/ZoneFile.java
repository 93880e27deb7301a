package tidemark.trips.compare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.history.Row;
import tidemark.history.Rows;
import tidemark.intake.InputFiles;
import tidemark.intake.Numbers;
import tidemark.intake.Table;
import tidemark.intake.TextFile;
import tidemark.intake.Unreadable;
import tidemark.text.Refusal;
import tidemark.trips.TripsJob;

/** A user's zone table. Boroughs are text as written: {@code N/A} is a borough, not a missing value. */
public final class ZoneFile {
    private record Zone(long line, int id, String borough) {}

    private ZoneFile() {}

    public static Rows read(Path file) throws IOException {
        Map<Integer, Zone> zones = new HashMap<>();
        for (Zone zone : rows(InputFiles.requireFile(file, "zone table"))) {
            Zone earlier = zones.putIfAbsent(zone.id(), zone);
            if (earlier != null && !earlier.borough().equals(zone.borough())) {
                throw new Refusal(file + " lists zone " + zone.id() + " twice with different boroughs: "
                        + earlier.borough() + " on line " + earlier.line() + " and " + zone.borough() + " on line "
                        + zone.line() + ".");
            }
        }
        if (zones.isEmpty()) {
            throw new Refusal(file + " lists no zone.");
        }
        return new Rows(
                        TripsJob.ZONE_COLUMNS,
                        zones.values().stream()
                                .map(zone -> Row.of(zone.id(), zone.borough()))
                                .toList())
                .sorted();
    }

    private static List<Zone> rows(Path file) throws IOException {
        try (Table table = Table.open(file, List.of("LocationID", "Borough"))) {
            int ids = table.require("LocationID");
            int boroughs = table.require("Borough");
            return table.readAll(row -> {
                Integer id = Numbers.parseWhole(row.cells().get(ids));
                String borough =
                        row.cells().get(boroughs).replaceAll("\\h", " ").strip();
                if (id == null || borough.isEmpty()) {
                    throw new Unreadable("a zone needs both a LocationID and a Borough.");
                }
                if (TextFile.isGarbled(borough)) {
                    throw new Unreadable("the borough is not UTF-8 text. Save the file as \"CSV UTF-8\".");
                }
                return new Zone(row.line(), id, borough);
            });
        }
    }
}
