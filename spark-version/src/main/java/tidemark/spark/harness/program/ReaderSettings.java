package tidemark.spark.harness.program;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import tidemark.collections.Lists;
import tidemark.program.PrivateFields;
import tidemark.program.SourceNames;
import tidemark.spark.harness.Plans;

/** What a program has told a reader of a stream or a table. The names of its options are in lower case. */
record ReaderSettings(String format, @Nullable StructType schema, Map<String, String> options) {
    static ReaderSettings of(Object reader) {
        Option<StructType> schema = PrivateFields.read(reader, "userSpecifiedSchema");
        String format = PrivateFields.read(reader, "source");
        return new ReaderSettings(
                Objects.requireNonNullElse(format, "parquet").toLowerCase(Locale.ROOT),
                schema.isDefined() ? schema.get() : null,
                optionsOf(reader));
    }

    /** A writer keeps its own in the same way. */
    static Map<String, String> optionsOf(Object readerOrWriter) {
        scala.collection.Map<String, String> options = PrivateFields.read(readerOrWriter, "extraOptions");
        Map<String, String> all = new HashMap<>();
        Plans.map(options).forEach((name, value) -> all.put(name.toLowerCase(Locale.ROOT), value));
        return all;
    }

    /** Those by which an input may supply it, or another side's sink pair with it. */
    static List<String> names(Map<String, String> options) {
        Stream<String> tables = Stream.of("dbtable", "table", "tablename", "collection", "topic", "streamname")
                .flatMap(option -> Stream.ofNullable(options.get(option)))
                .flatMap(name -> Stream.of(name.replaceFirst(".*\\.", ""), name));
        return Stream.of(
                        tables,
                        Stream.ofNullable(options.get("queryname")),
                        Stream.ofNullable(options.get("path")).map(SourceNames::ofPath))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    ReaderSettings at(Optional<String> path) {
        Map<String, String> all = new HashMap<>(options);
        path.ifPresent(given -> all.put("path", given));
        return new ReaderSettings(format, schema, all);
    }

    ReaderSettings ofTable(String name) {
        return new ReaderSettings("table", schema, Map.of("table", name.replace("`", "")));
    }

    List<String> names() {
        return Lists.join(names(options), List.of(format));
    }

    /** 0 if it is not given. */
    int number(String option) {
        return Integer.parseInt(options.getOrDefault(option, "0").strip());
    }
}
