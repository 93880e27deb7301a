package tidemark.flink.harness.connectors;

import java.io.IOException;
import java.nio.charset.Charset;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.runtime.state.memory.ByteStreamStateHandle;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.DeserializationFeature;
import org.apache.flink.util.jackson.JacksonMapperFactory;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.program.PrivateFields;

/** For each kind of source, its own way of making a record of some bytes. */
public final class Deserializers {
    private Deserializers() {}

    /** Null for a source that shows none, such as one that makes its records up. */
    @SuppressWarnings("unchecked") // They are of the source's own type.
    public static <T> @Nullable KafkaRecordDeserializationSchema<T> of(Object source, TypeInformation<T> type) {
        if (source instanceof KafkaSource) {
            return PrivateFields.read(source, "deserializationSchema");
        }
        DeserializationSchema<T> values = source instanceof FileSource
                ? ofFiles(PrivateFields.read(source, "readerFormat"), type)
                : PrivateFields.find(source, DeserializationSchema.class).orElse(null);
        if (values == null && type.equals(Types.STRING)) {
            values = (DeserializationSchema<T>) new SimpleStringSchema();
        }
        return values == null ? null : KafkaRecordDeserializationSchema.valueOnly(values);
    }

    @SuppressWarnings("unchecked")
    private static <T> @Nullable DeserializationSchema<T> ofFiles(Object reader, TypeInformation<T> type) {
        StreamFormat<T> format = PrivateFields.find(reader, StreamFormat.class).orElse(null);
        if (format instanceof TextLineInputFormat) {
            return (DeserializationSchema<T>)
                    new SimpleStringSchema(Charset.forName(PrivateFields.read(format, "charsetName")));
        }
        return format == null || format.getClass().getName().matches(".*(?i:parquet|avro).*")
                ? null
                : new LineAsFile<>(format, type);
    }

    /** Makes a record of JSON by its class's fields, for a source that has no deserialiser. */
    public static <T> KafkaRecordDeserializationSchema<T> byFields(TypeInformation<T> type) {
        return KafkaRecordDeserializationSchema.valueOnly(new JsonDeserializationSchema<>(
                type,
                () -> JacksonMapperFactory.createObjectMapper()
                        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)));
    }

    /** A file's format reads each line as a file of its own. */
    private record LineAsFile<T>(StreamFormat<T> format, TypeInformation<T> getProducedType)
            implements DeserializationSchema<T> {
        @Override
        public T deserialize(byte[] line) throws IOException {
            FSDataInputStream file = new ByteStreamStateHandle("line", line).openInputStream();
            try (StreamFormat.Reader<T> reader =
                    format.createReader(new Configuration(), file, line.length, line.length)) {
                T record = reader.read();
                if (record == null) {
                    throw new Refusal("its file format reads no record from a line by itself. If it expects a header,"
                            + " give it the columns' names instead: a header is no record here");
                }
                return record;
            }
        }

        @Override
        public boolean isEndOfStream(T next) {
            return false;
        }
    }
}
