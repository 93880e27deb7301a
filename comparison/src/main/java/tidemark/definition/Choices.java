package tidemark.definition;

import java.util.Map;
import tidemark.intake.Address;
import tidemark.intake.files.Reading;
import tidemark.intake.kafka.Access;
import tidemark.rows.Schema;

/**
 * What is said of a job folder's inputs outside its {@code job.yaml}.
 *
 * @param paths by the input's name; under the empty name, that of the only stream
 * @param reading options for the only stream
 * @param columns those that an earlier run inferred
 */
public record Choices(Map<String, Address> paths, Reading reading, Map<String, Schema> columns, Access kafka) {
    public static final Choices NONE = new Choices(Map.of(), Reading.USUAL, Map.of(), Access.USUAL);
}
