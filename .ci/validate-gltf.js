// Runs the Khronos validator on GLB files, and fails if it finds an error or a warning.
// Usage: node .ci/validate-gltf.js FILE.glb...   with gltf-validator on NODE_PATH
'use strict';

const fs = require('fs');
const validator = require('gltf-validator');

const WARNING = 1;
// A normal map without tangents is valid glTF: the viewer works them out.
const options = {ignoredIssues: ['MESH_PRIMITIVE_GENERATED_TANGENT_SPACE']};

async function main(files) {
  let faulty = 0;
  for (const file of files) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), options);
    const faults = report.issues.messages.filter((issue) => issue.severity <= WARNING);
    for (const fault of faults) {
      console.error(`${file}: ${fault.pointer}: ${fault.message} [${fault.code}]`);
    }
    faulty += faults.length > 0;
  }
  console.log(`${files.length - faulty} of ${files.length} files are valid glTF`);
  process.exitCode = faulty || !files.length ? 1 : 0;
}

main(process.argv.slice(2));
