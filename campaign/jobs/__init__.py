"""Long work, done outside the web process while its owner watches a progress page.

def export(job: Job, progress: Progress, *, pictures: bool) -> File:
    ...  # Read through `job.member`, call `progress(done, total)`, and raise any `Refusal`.
    return File("campaign.zip", "application/zip", file)

job = start(member, form.key, "Exporting", export, pictures=True)
return redirect(job)

An interrupted job is done again, so one that changes data is decorated with `@applied_once`.
"""
