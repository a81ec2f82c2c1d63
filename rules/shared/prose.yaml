# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
finders:
  # For a rule with the parameter `types`.
  prose_needs:
    from: needs
    where: {any: [{count: param.types == 0}, {is: {type: "${param.types}"}}]}
