package tidemark.job;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import tidemark.rows.Schema;

/**
 * One output of a job, among those that its sides have.
 *
 * @param places of that output among each side's own, by the side's name
 * @param lacking the sides that have no such output
 * @param mode that of a Spark program, and otherwise append
 * @param columns as a side has them that names its own, for one whose output is a tuple or a JSON text
 */
public record Pairing(String name, Map<String, Integer> places, List<Side> lacking, Mode mode, Schema columns)
        implements Serializable {}
