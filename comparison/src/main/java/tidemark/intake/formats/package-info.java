/** Makes records of lines and rows: JSON, CSV, Parquet and YAML, with their numbers and times. */
@NullMarked
package tidemark.intake.formats;

import org.jspecify.annotations.NullMarked;
