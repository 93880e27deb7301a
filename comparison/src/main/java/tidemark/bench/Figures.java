package tidemark.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.notation.Names;

/** Every value measured, by workload, subject and measure, in the order first seen. */
final class Figures {
    enum Measure {
        SECONDS("s"),
        START_UP_SECONDS("s"),
        OWN_PROCESSOR_SECONDS("s"),
        OWN_MEMORY_MB("MB"),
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

    record Series(String workload, String subject, Measure measure) {
        Series(String workload, String subject) {
            this(workload, subject, Measure.SECONDS);
        }
    }

    private record Ratio(Series one, Series other) {}

    private final Map<Series, Figure> figures = new LinkedHashMap<>();
    private final Set<Ratio> ratios = new LinkedHashSet<>();
    private final Map<String, Long> sizes = new LinkedHashMap<>();

    void add(String workload, String subject, Measure measure, double value) {
        figures.computeIfAbsent(
                        new Series(workload, subject, measure),
                        first -> new Figure(workload, subject, measure, new ArrayList<>()))
                .values()
                .add(value);
    }

    void noteSize(String workload, long records) {
        sizes.put(workload, records);
    }

    Map<String, Long> sizes() {
        return sizes;
    }

    /** Asks for the ratio of two medians of one workload. */
    void compare(Series one, Series other) {
        ratios.add(new Ratio(one, other));
    }

    Map<String, Double> ratios() {
        Map<String, Double> values = new LinkedHashMap<>();
        ratios.forEach(ratio -> values.put(
                ratio.one().workload() + ": " + ratio.one().subject() + " / "
                        + ratio.other().subject(),
                requireNonNull(figures.get(ratio.one())).median()
                        / requireNonNull(figures.get(ratio.other())).median()));
        return values;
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
