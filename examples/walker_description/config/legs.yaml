thigh: &segment {length: !millimeters 140, mass: 0.3, effort: 12, range: [!degrees -90, !degrees 90]}
shin:
  <<: *segment
  mass: 0.15
  range: [!degrees -150, !degrees -10]
