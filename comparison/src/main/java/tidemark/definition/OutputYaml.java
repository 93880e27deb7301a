package tidemark.definition;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.intake.formats.Yaml;
import tidemark.job.Mode;
import tidemark.job.OutputSettings;
import tidemark.job.Rules;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.Strictness;
import tidemark.notation.Names;

/** What {@code job.yaml} says of how outputs are compared. */
final class OutputYaml {
    static final List<String> FIELDS = List.of("key", "mode", "timing", "compare");

    private OutputYaml() {}

    static OutputSettings read(Map<String, Yaml> fields, Map<Side, Source> sides) {
        Yaml mode = fields.get("mode");
        Yaml timing = fields.get("timing");
        Yaml compare = fields.get("compare");
        OutputSettings output = new OutputSettings(
                null,
                mode == null ? null : mode.as(text -> Names.parse(Mode.class, text)),
                columns(fields.get("key")),
                timing != null && timing.as(Strictness::isExact),
                compare == null
                        ? Rules.NONE
                        : rules(compare, sides.keySet().stream().map(Side::name).toList()),
                null);
        if (mode != null
                && output.mode() == Mode.UPDATE
                && output.key().isEmpty()
                && sides.values().stream().noneMatch(Source::isProgram)) {
            throw mode.mistake("update mode needs 'key': the columns by which a row replaces an earlier one");
        }
        return output;
    }

    private static Rules rules(Yaml compare, List<String> sides) {
        Map<String, Yaml> fields = compare.fields(List.of("ignore", "rename", "tolerance", "unordered"));
        Yaml rename = fields.get("rename");
        Map<String, Map<String, String>> names = new LinkedHashMap<>();
        if (rename != null) {
            rename.fields(sides).forEach((side, own) -> names.put(side, byColumn(own, OutputYaml::column)));
        }
        return new Rules(
                columns(fields.get("ignore")),
                names,
                byColumn(fields.get("tolerance"), Rules.Tolerance::parse),
                columns(fields.get("unordered")));
    }

    private static <T> Map<String, T> byColumn(@Nullable Yaml map, Yaml.Parser<T> parser) {
        Map<String, T> values = new LinkedHashMap<>();
        if (map != null) {
            map.entries().forEach((name, value) -> values.put(column(name), value.as(parser)));
        }
        return values;
    }

    private static List<String> columns(@Nullable Yaml list) {
        return Yaml.oneOrMore(list).stream()
                .map(name -> column(name.text()))
                .distinct()
                .toList();
    }

    private static String column(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
