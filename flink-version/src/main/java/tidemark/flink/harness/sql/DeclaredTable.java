package tidemark.flink.harness.sql;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import tidemark.program.SourceNames;

/** A table as a script declares it, with its connector's options. Only a connector's factory ever sees them. */
record DeclaredTable(DynamicTableFactory.Context context) {
    /** The connector of an input that the script uses as it is. */
    static final String UNDECLARED = "tidemark";

    static final List<String> FORMAT_OPTIONS = List.of("format", "value.format", "key.format");

    /** The Table API numbers a table that has no name, and so that goes by where it lies. */
    String name() {
        String own = context.getObjectIdentifier().getObjectName();
        return own.startsWith("*anonymous") ? places().findFirst().orElse(connector()) : own;
    }

    /** Those by which an input may supply it, or another side's sink pair with it. */
    List<String> names() {
        return Stream.concat(Stream.of(name()), places()).distinct().toList();
    }

    private Stream<String> places() {
        return Stream.of(
                        options().get("topic"),
                        options().get("table-name"),
                        options().get("print-identifier"),
                        options().containsKey("path")
                                ? SourceNames.ofPath(options().get("path"))
                                : null)
                .filter(Objects::nonNull);
    }

    /** Whether a table that no input supplies is more likely a stream than a static one. */
    boolean isUnbounded() {
        return !connector().matches("jdbc|hbase.*|mongodb|redis|hive")
                && (!connector().equals("filesystem")
                        || options().containsKey("source.monitor-interval")
                        || !schema().getWatermarkSpecs().isEmpty());
    }

    ResolvedSchema schema() {
        return context.getCatalogTable().getResolvedSchema();
    }

    Map<String, String> options() {
        return context.getCatalogTable().getOptions();
    }

    /** Empty if it names none. */
    String connector() {
        return options().getOrDefault("connector", "");
    }

    /** That of its values; empty if it names none. */
    String format() {
        return options().getOrDefault("format", options().getOrDefault("value.format", ""));
    }

    Stream<Column.MetadataColumn> metadataColumns() {
        return schema().getColumns().stream()
                .filter(Column.MetadataColumn.class::isInstance)
                .map(Column.MetadataColumn.class::cast);
    }

    static String key(Column.MetadataColumn column) {
        return column.getMetadataKey().orElse(column.getName());
    }

    /** Those that it declares, for a connector that cannot be asked which it has. */
    Map<String, DataType> metadata() {
        return metadataColumns()
                .collect(Collectors.toMap(
                        DeclaredTable::key, Column::getDataType, (first, again) -> first, LinkedHashMap::new));
    }

    boolean isKafka() {
        return connector().matches("(upsert-)?kafka");
    }

    /** Avro's and Protobuf's, for two, need a registry or generated classes. */
    static boolean isShipped(String format) {
        return format.matches("json|csv|raw|(debezium|canal|maxwell|ogg)-json");
    }

    static boolean isChangeLog(String format) {
        return format.matches("(debezium|canal|maxwell|ogg)-.*");
    }

    DeclaredTable with(Consumer<Map<String, String>> change) {
        Map<String, String> options = new HashMap<>(options());
        change.accept(options);
        return with(options, schema());
    }

    DeclaredTable withoutKey() {
        return with(options(), ResolvedSchema.of(schema().getColumns()));
    }

    /** A deployment often adds the address to a script, and no connector is opened, so any will do. */
    DeclaredTable withAddress() {
        return with(options -> {
            if (isKafka()) {
                options.putIfAbsent("properties.bootstrap.servers", "nowhere.invalid:9092");
                options.putIfAbsent("properties.group.id", UNDECLARED);
                if (!options.containsKey("topic-pattern")) {
                    options.putIfAbsent("topic", name());
                }
            } else if (connector().equals("filesystem")) {
                options.put("path", "nowhere");
            }
        });
    }

    private DeclaredTable with(Map<String, String> options, ResolvedSchema schema) {
        return new DeclaredTable(new FactoryUtil.DefaultDynamicTableContext(
                context.getObjectIdentifier(),
                new ResolvedCatalogTable(context.getCatalogTable().getOrigin().copy(options), schema),
                Map.of(),
                context.getConfiguration(),
                context.getClassLoader(),
                context.isTemporary()));
    }
}
