package tidemark.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.text.Names;

/** Every value measured, by workload, subject and measure, in the order first seen. */
final class Figures {
    enum Measure {
        SECONDS("s"),
        START_UP_SECONDS("s"),
        LINES_PER_SECOND("lines/s"),
        PEAK_MEMORY_MB("MB"),
        CHECKPOINT_KB("kB"),
        LIVE_DELAY_MS("ms");

        final String unit;

        Measure(String unit) {
            this.unit = unit;
        }

        @JsonValue
        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    record Figure(String workload, String subject, Measure measure, List<Double> values) {
        @JsonProperty
        double median() {
            List<Double> sorted = values.stream().sorted().toList();
            return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        }

        @JsonProperty
        double least() {
            return Collections.min(values);
        }

        @JsonProperty
        double most() {
            return Collections.max(values);
        }

        /** The median, and the spread. */
        String text() {
            String number = measure.unit.equals("s") ? "%,.2f" : "%,.0f";
            return String.format(
                    Locale.ROOT,
                    number + " %s (" + number + " to " + number + ")",
                    median(),
                    measure.unit,
                    least(),
                    most());
        }
    }

    private final Map<List<Object>, Figure> figures = new LinkedHashMap<>();

    void add(String workload, String subject, Measure measure, double value) {
        figures.computeIfAbsent(
                        List.of(workload, subject, measure),
                        first -> new Figure(workload, subject, measure, new ArrayList<>()))
                .values()
                .add(value);
    }

    double median(String workload, String subject, Measure measure) {
        return requireNonNull(figures.get(List.of(workload, subject, measure))).median();
    }

    /** A group for each workload and measure, under its title. */
    Map<String, List<Figure>> groups() {
        return figures.values().stream()
                .collect(Collectors.groupingBy(
                        figure -> figure.workload() + ": "
                                + Names.of(figure.measure()).replace('-', ' ').replaceFirst(" (mb|kb|ms)$", ""),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    List<Figure> all() {
        return List.copyOf(figures.values());
    }
}
