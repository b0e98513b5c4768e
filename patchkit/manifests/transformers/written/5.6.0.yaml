# Each of these models held one inner model, and now is that model. No probe finds the old name, since code that asks
# for it goes on to expect it in the names of the weights.
patchkit: 1
when: transformers>=5.6
patches:
  clip-text-model:
    add: transformers.models.clip.modeling_clip:CLIPTextModel.text_model
    code: &itself |
      _patchkit.unless_probed(property(lambda self: self))
  clip-vision-model: {add: "transformers.models.clip.modeling_clip:CLIPVisionModel.vision_model", code: *itself}
  siglip-text-model: {add: "transformers.models.siglip.modeling_siglip:SiglipTextModel.text_model", code: *itself}
  siglip-vision-model: {add: "transformers.models.siglip.modeling_siglip:SiglipVisionModel.vision_model", code: *itself}
